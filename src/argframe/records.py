"""Typed, immutable values, and the files in which the workflow stores them."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """One line of a JSON Lines file, or the whole of a JSON file."""

    model_config = ConfigDict(frozen=True)


class Settings(BaseModel):
    """A section of the config. The presets define its values."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)


def read_records[R: BaseModel](path: Path, record_type: type[R]) -> Iterator[R]:
    with path.open("rb") as lines:
        yield from map(record_type.model_validate_json, lines)


def write_records(path: Path, records: Iterable[BaseModel]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for record in records:
            # ASCII only, so that no tool treats U+2028 or a similar separator as a line terminator.
            file.write(json.dumps(record.model_dump(mode="json")) + "\n")


def read_record[R: BaseModel](path: Path, record_type: type[R]) -> R:
    return record_type.model_validate_json(path.read_bytes())


def write_record(path: Path, record: BaseModel) -> None:
    path.write_text(record.model_dump_json(indent=2) + "\n", encoding="utf-8")
