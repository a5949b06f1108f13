"""Describe a few-shot system in a registry: its prompt, and its local or served instruction model."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from argframe import artifacts
from argframe.records import Settings
from argframe.systems import SystemSpec

PROMPTED_SYSTEM = "prompted"
INSTRUCTION_ROLE = "instruction"


class Server(Settings):
    """A model behind an OpenAI-compatible API."""

    model: str
    base_url: str


class PromptedSystem(Settings):
    """A user's few-shot system, without the paths of this machine."""

    server: Server | None
    has_prompt: bool


def check_base_url(url: str) -> str:
    """The URL is saved with a run, so it must hold no secret. For that reason, no message repeats it."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(
            "the URL must start with http:// or https:// and a host, as http://localhost:8000/v1"
        )
    if "@" in parts.netloc or parts.query:
        raise ValueError("the URL must hold no credentials and no query. Put the key in OPENAI_API_KEY")
    return url


def get_model_role(system: str) -> str:
    """The role of the in-process model of a user's system."""
    return f"system-{system}"


def get_prompt_source(system: str) -> str:
    return f"prompt-{system}"


def describe_prompting(prompt_source: str, model_role: str = INSTRUCTION_ROLE) -> dict[str, Any]:
    """The fields of a spec whose pipeline calls `load_instruction_model` and `load_prompt`."""
    return {
        "model_roles": (model_role,),
        "artifacts": (artifacts.SOURCE(prompt_source),),
        "settings": ("inference_precision",),
        "options": {"model_role": model_role, "prompt_source": prompt_source},
    }


def describe_user_system[S: SystemSpec](built_in: S, name: str, system: PromptedSystem) -> S:
    """`built_in` is the task's system `prompted`."""
    prompt_source = get_prompt_source(name) if system.has_prompt else built_in.options["prompt_source"]
    spec = replace(
        built_in,
        name=name,
        origin="external",
        is_studied=True,
        **describe_prompting(prompt_source, get_model_role(name)),
    )
    return use_server(spec, system.server) if system.server else spec


def use_server[S: SystemSpec](spec: S, server: Server) -> S:
    """Return `spec` with `server` in place of its instruction model."""
    return replace(spec, model_roles=(), options={**spec.options, "server": server.model_dump()})


def use_local_model[S: SystemSpec](spec: S) -> S:
    """Return `spec` with the base model of its role in place of its server, if it has one."""
    options = {key: value for key, value in spec.options.items() if key != "server"}
    return replace(spec, model_roles=(options["model_role"],), options=options)
