"""Few-shot prompts, which are read from YAML files and rendered as chat messages."""

from collections.abc import Collection, Mapping
from pathlib import Path
from string import Formatter

import yaml
from pydantic import PositiveInt, ValidationError

from argframe.errors import InputError
from argframe.io import read_yaml
from argframe.records import Settings

Request = Mapping[str, str]
"""The value of each placeholder."""
Message = dict[str, str]
"""A chat message: its `role` and `content`."""

REPLY_FIELD = "reply"


class Prompt(Settings):
    system: str
    """The system message. If it is empty, none is sent."""
    request: str
    """The template of a user message, with `{field}` placeholders."""
    examples: list[dict[str, str]]
    """Each has the fields of `request`, and `reply`."""
    max_tokens: PositiveInt
    """The maximum length of a reply, including its EOS token."""

    def format_request(self, request: Request) -> str:
        return self.request.format_map(request)

    def build_messages(self, request: Request) -> list[Message]:
        """Return the system message, a user and an assistant message per example, and `request`."""
        turns = [("system", self.system)] if self.system else []
        for example in self.examples:
            turns += [("user", self.format_request(example)), ("assistant", example[REPLY_FIELD])]
        turns.append(("user", self.format_request(request)))
        return [{"role": role, "content": content} for role, content in turns]


def read_prompt(path: Path, fields: Collection[str]) -> Prompt:
    """Read a prompt whose template and examples have exactly `fields`."""
    try:
        prompt = Prompt.model_validate(read_yaml(path))
        _check_template(prompt.request, fields)
        for number, example in enumerate(prompt.examples, start=1):
            _check_names(example, [*fields, REPLY_FIELD], f"example {number}", "field")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        details = error.errors()[0]
        location = "/".join(map(str, details["loc"])) or "the top level"
        raise InputError(f"{path}: {location}: {details['msg']}.") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    return prompt


def _check_template(template: str, fields: Collection[str]) -> None:
    try:
        placeholders = [parts[1:] for parts in Formatter().parse(template) if parts[1] is not None]
    except ValueError as error:
        raise ValueError(f"request: {error}. Write a literal brace twice.") from error
    for name, format_spec, conversion in placeholders:
        if format_spec or conversion:
            raise ValueError(
                f"request: the placeholder {name!r} has a format specification or conversion. "
                "Remove it, or write a literal brace twice."
            )
    # An attribute or index is part of the name, so `{topic.upper}` is an unknown placeholder.
    _check_names([str(name) for name, _, _ in placeholders], fields, "request", "placeholder")


def _check_names(names: Collection[str], expected: Collection[str], location: str, kind: str) -> None:
    remedy = f"It must have exactly these: {', '.join(expected)}."
    if unknown := [name for name in names if name not in expected]:
        raise ValueError(f"{location} has the unknown {kind} {unknown[0]!r}. {remedy}")
    if missing := [name for name in expected if name not in names]:
        raise ValueError(f"{location} lacks the {kind} {missing[0]!r}. {remedy}")
