"""Read SWORDS: words in context, with people's votes on each substitute."""

import gzip
import zlib
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Literal

from lemminflect import getAllInflections, getInflection, getLemma
from pydantic import BaseModel, ValidationError

from argframe.data.files import describe_first_error, find_file, read_bytes
from argframe.data.substitutes import RatedTarget, Substitute
from argframe.errors import InputError
from argframe.text import collapse_whitespace, find_sentence_starts

BASE_TAGS = {"NN", "VB", "VBP", "JJ", "RB"}


class _Context(BaseModel):
    context: str


class _Target(BaseModel):
    context_id: str
    target: str
    offset: int
    pos: Literal["NOUN", "VERB", "ADJ", "ADV"]


class _Substitute(BaseModel):
    target_id: str
    substitute: str


class _Benchmark(BaseModel):
    contexts: dict[str, _Context]
    targets: dict[str, _Target]
    substitutes: dict[str, _Substitute]
    substitute_labels: dict[str, list[Literal["TRUE", "FALSE", "UNSURE"]]]


def read_swords(source: Path) -> list[RatedTarget]:
    """Each target in its sentence, with the substitutes inflected like it."""
    file = find_file(source, "*.json.gz", "*.json")
    try:
        content = gzip.decompress(read_bytes(file)) if file.suffix == ".gz" else read_bytes(file)
        return _list_targets(_Benchmark.model_validate_json(content))
    except ValidationError as error:
        raise InputError(f"{file}, at {describe_first_error(error)}. Give a file of SWORDS 1.1.") from error
    except KeyError as error:
        raise InputError(f"{file}: refers to the id {error}, which it does not define.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{file}: is no complete gzip file ({error}). Copy it again.") from error


def inflect_like(word: str, part_of_speech: str, phrase: str) -> tuple[str, ...]:
    """Each form of the lemma `phrase` that `word` may have: "walked" gives "took" and "taken" for "take"."""
    lemma, *_ = getLemma(word.lower(), part_of_speech) or [word.lower()]
    table = dict(getAllInflections(lemma, part_of_speech))
    # The dictionary lists a regular participle only as the past tense.
    table.setdefault("VBN", table.get("VBD", ()))
    tags = [tag for tag, forms in table.items() if word.lower() in forms]
    if not tags or BASE_TAGS.intersection(tags):
        return (phrase,)
    words = phrase.split()
    head = 0 if part_of_speech == "VERB" else len(words) - 1
    heads = (form for tag in tags for form in getInflection(words[head], tag)[:1] or [words[head]])
    return tuple(dict.fromkeys(" ".join([*words[:head], form, *words[head + 1 :]]) for form in heads))


def _list_targets(benchmark: _Benchmark) -> list[RatedTarget]:
    substitutes = defaultdict(list)
    for key, entry in benchmark.substitutes.items():
        target, votes = benchmark.targets[entry.target_id], benchmark.substitute_labels[key]
        if votes and entry.substitute.strip():
            forms = inflect_like(target.target, target.pos, entry.substitute)
            substitutes[entry.target_id].append(
                Substitute(forms=forms, acceptance=votes.count("TRUE") / len(votes))
            )
    rated_targets = []
    for key, target in benchmark.targets.items():
        text, start = _extract_sentence(benchmark.contexts[target.context_id].context, target.offset)
        span = start, start + len(target.target)
        rated_targets.append(RatedTarget(id=key, text=text, spans=(span,), substitutes=substitutes[key]))
    return rated_targets


def _extract_sentence(context: str, offset: int) -> tuple[str, int]:
    """The sentence around `offset` on one line, and the offset in it."""
    text = collapse_whitespace(context)
    offset = len(collapse_whitespace(context[:offset] + "x")) - 1
    bounds = pairwise([*find_sentence_starts(text), len(text)])
    start, end = next(((start, end) for start, end in bounds if offset < end), (0, len(text)))
    return text[start:end].rstrip(), offset - start
