"""Conclusions with labels for validity and novelty, in the format of the ArgMining 2022 shared task."""

from collections.abc import Iterator
from pathlib import Path

from argframe.data.files import find_file
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.errors import InputError
from argframe.records import Record

TEXT_COLUMNS = ("topic", "premise", "conclusion")
LABELS = {"1": True, "-1": False, "0": None, "yes": True, "no": False, "true": True, "false": False, "": None}


class Inference(Record):
    topic: str
    premise: str
    conclusion: str


class LabelledInference(Inference):
    valid: bool | None
    novel: bool | None
    """Null if undecided."""


def read_judgements(source: Path) -> Iterator[LabelledInference]:
    for row in read_table(find_file(source, *TABLE_PATTERNS), (*TEXT_COLUMNS, "validity", "novelty")):
        if empty_columns := [column for column in TEXT_COLUMNS if not row[column]]:
            raise InputError(f"{row.location}: the {empty_columns[0]} is empty.")
        yield LabelledInference(
            **{column: row[column] for column in TEXT_COLUMNS},
            valid=row.parse_choice("validity", LABELS),
            novel=row.parse_choice("novelty", LABELS),
        )
