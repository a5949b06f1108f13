"""The reader behind each kind of file that `argframe inspect` shows."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from argframe.config import Preset, load_config
from argframe.data.arguments import Argument
from argframe.data.frame_corpora import read_frame_corpus
from argframe.data.frames import FRAME_NUMBERS
from argframe.data.judgements import read_judgements
from argframe.data.lexicon import read_lexicon
from argframe.data.marked import MarkedText
from argframe.data.splits import split_arguments
from argframe.data.texts import Premise, read_marked_texts, read_phrases, read_premises
from argframe.data.webis import read_arguments
from argframe.errors import InputError
from argframe.records import Record
from argframe.row_counts import RowCounts
from argframe.study.ratings import Rating, read_ratings
from argframe.text import split_words


class Phrase(Record):
    phrase: str


def _inspect_arguments(source: Path, row_counts: RowCounts) -> list[Argument]:
    arguments, split_row_counts = read_arguments(source, row_counts), RowCounts()
    try:
        split_arguments(arguments, load_config({}).split, split_row_counts)
    except InputError as error:
        row_counts.record_changed(f"too few for a run. {error}", len(arguments))
    for reason, count in split_row_counts.dropped.items():
        row_counts.record_changed(f"{reason}, which a run drops", count)
    return arguments


def _inspect_premises(source: Path, row_counts: RowCounts) -> list[Premise]:
    premises = list(read_premises(source, row_counts))
    lengths = [len(split_words(premise.text)) for premise in premises]
    for preset in get_args(Preset):
        bounds = load_config({"preset": preset}).premises
        reason = f"not {bounds.min_words} to {bounds.max_words} words long, which the preset {preset} drops"
        row_counts.record_changed(
            reason, sum(not bounds.min_words <= length <= bounds.max_words for length in lengths)
        )
    return premises


def _inspect_texts(source: Path, row_counts: RowCounts) -> list[MarkedText]:
    texts, limit = read_marked_texts(source, row_counts), load_config({}).max_characters
    reason = f"over {limit} characters, which a run refuses as a test text unless you raise max_characters"
    row_counts.record_changed(reason, sum(len(item.text) > limit for item in texts))
    return texts


def _inspect_ratings(source: Path, row_counts: RowCounts) -> list[Rating]:
    parsed = read_ratings(source)
    for problem in parsed.problems:
        row_counts.record_dropped(f"{problem.place}: {problem.problem}")
    return parsed.ratings


READERS: dict[str, Callable[[Path, RowCounts], Iterable[BaseModel]]] = {
    "arguments": _inspect_arguments,
    "premises": _inspect_premises,
    "frames": lambda file, row_counts: read_frame_corpus(file, "overlap", row_counts, FRAME_NUMBERS),
    "lexicon": read_lexicon,
    "phrases": lambda file, _: [Phrase(phrase=phrase) for phrase in read_phrases(file)],
    "texts": _inspect_texts,
    "ratings": _inspect_ratings,
    "labels": lambda file, _: read_judgements(file),
}
