"""ArgKP (Bar-Haim et al. 2020): arguments, and whether people found that they match a key point."""

from pathlib import Path
from typing import Literal

from argframe.data.files import File, find_named_file
from argframe.data.judgements import LabelledInference
from argframe.data.tables import Row, read_table
from argframe.errors import InputError

MATCH_LABELS = {"1": True, "0": False}


def read_argkp(source: Path, split: Literal["train", "dev", "test"]) -> list[LabelledInference]:
    """One inference per labelled pair: the argument is its premise, and a matching key point is valid."""
    argument_file, key_point_file, label_file = (
        find_named_file(source, f"{name}_{split}.csv") for name in ("arguments", "key_points", "labels")
    )
    arguments = _index_rows(argument_file, "arg_id", "argument", "topic")
    key_points = _index_rows(key_point_file, "key_point_id", "key_point")
    inferences = []
    for row in read_table(label_file, ("arg_id", "key_point_id", "label")):
        argument = _look_up_row(row, "arg_id", arguments, argument_file)
        key_point = _look_up_row(row, "key_point_id", key_points, key_point_file)
        inferences.append(
            LabelledInference(
                topic=argument["topic"],
                premise=argument["argument"],
                conclusion=key_point["key_point"],
                valid=row.parse_choice("label", MATCH_LABELS),
                novel=None,
            )
        )
    if not inferences:
        raise InputError(f"{label_file}: has a header, but no row.")
    return inferences


def _index_rows(file: File, id_column: str, *text_columns: str) -> dict[str, Row]:
    columns = (id_column, *text_columns)
    rows: dict[str, Row] = {}
    for row in read_table(file, columns):
        if empty_columns := [column for column in columns if not row[column]]:
            raise InputError(f"{row.location}: the {empty_columns[0]} is empty.")
        if row[id_column] in rows:
            raise InputError(f"{row.location}: an earlier row also has the {id_column} {row[id_column]!r}.")
        rows[row[id_column]] = row
    return rows


def _look_up_row(label_row: Row, id_column: str, rows: dict[str, Row], file: File) -> Row:
    if label_row[id_column] not in rows:
        raise InputError(f"{label_row.location}: the {id_column} {label_row[id_column]!r} is not in {file}.")
    return rows[label_row[id_column]]
