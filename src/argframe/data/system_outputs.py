"""The outputs of an external system: a table of ids and texts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from argframe.data.files import find_file
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.errors import InputError

MAX_LISTED_IDS = 10


def read_system_outputs(
    source: Path, column: str, expected_ids: Sequence[str], *, allow_unknown_ids: bool
) -> dict[str, str]:
    """The text in `column` by id. A trial, whose inputs are a sample, allows unknown ids."""
    file = find_file(source, *TABLE_PATTERNS)
    texts: dict[str, str] = {}
    repeated, unknown = {}, {}
    known_ids = set(expected_ids)
    for row in read_table(file, ("id", column)):
        location = row.location.removeprefix(f"{file}, ")
        if row["id"] in texts:
            repeated[row["id"]] = location
        elif row["id"] not in known_ids and not allow_unknown_ids:
            unknown[row["id"]] = location
        texts[row["id"]] = row[column]
    invalid_ids = {
        "missing": [repr(input_id) for input_id in expected_ids if input_id not in texts],
        "repeated": _locate_ids(repeated),
        "unknown": _locate_ids(unknown),
    }
    if causes := [
        f"{kind} ids ({len(ids)}): {_abbreviate_ids(ids)}" for kind, ids in invalid_ids.items() if ids
    ]:
        raise InputError(f"{file}: {'; '.join(causes)}. Give one row for each of the run's test inputs.")
    return texts


def _locate_ids(locations: Mapping[str, str]) -> list[str]:
    return [f"{row_id!r} ({location})" for row_id, location in locations.items()]


def _abbreviate_ids(ids: Sequence[str]) -> str:
    return ", ".join([*ids[:MAX_LISTED_IDS], *(["…"] if len(ids) > MAX_LISTED_IDS else [])])
