"""The rows of the report's CSV files. A field is a column."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from argframe.errors import InputError
from argframe.io import unescape_formula, write_csv
from argframe.records import Record
from argframe.row_counts import RowCounts

DECIMALS = 4


class ConclusionScore(Record):
    system: str
    oracle: bool
    metric: str
    value: float
    low: float | None
    high: float | None
    n: int


class ConclusionDifference(Record):
    system: str
    comparison: str
    """`no-frame`, `step-before`, `baseline` or `strongest`."""
    against: str
    metric: str
    value: float
    low: float | None
    high: float | None
    n: int

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


class OmegaScore(Record):
    system: str
    rouge1: float
    chosen: bool


class SeedSpread(Record):
    system: str
    metric: str
    mean: float
    deviation: float | None
    """The sample standard deviation, of two seeds or more."""
    lowest: float
    highest: float
    seeds: int


class SettingScore(Record):
    setting: str
    system: str
    metric: str
    value: float
    low: float | None
    high: float | None
    n: int


class ReframingScore(Record):
    task: str
    system: str
    metric: str
    value: float
    low: float | None
    high: float | None
    n: int


class ReframingTest(Record):
    task: str
    system: str
    against: str
    metric: str
    difference: float
    p: float
    n: int


class ValidationScore(Record):
    component: str
    dataset: str
    metric: str
    value: float
    low: float | None
    high: float | None
    n: int


class TopTerm(Record):
    frame: int
    name: str
    rank: int
    term: str | None
    count: int


class RowCountRow(Record):
    step: str
    read: int
    outcome: str
    """`kept`, `dropped` or `changed`."""
    reason: str | None
    count: int


def write_rows[R: Record](path: Path, row_type: type[R], rows: Iterable[R]) -> None:
    write_csv(path, list(row_type.model_fields), ([round_cell(value) for _, value in row] for row in rows))


def read_rows[R: Record](path: Path, row_type: type[R]) -> list[R]:
    with open_table(path) as file:
        rows = [
            {name: unescape_formula(cell or "") or None for name, cell in row.items()}
            for row in csv.DictReader(file)
        ]
        return [row_type.model_validate(row) for row in rows]


@contextmanager
def open_table(path: Path) -> Iterator[TextIO]:
    """Open a CSV file of the report. A parsing or validation error in the block becomes an `InputError`."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except (TypeError, ValueError, csv.Error) as error:
        raise InputError(
            f"{path} does not have the format that the workflow writes. Rebuild it with --force."
        ) from error


def round_cell(value: object) -> object:
    # Adding zero turns -0.0 into 0.0.
    return round(value, DECIMALS) + 0 if isinstance(value, float) else value


def build_row_count_rows(steps: Mapping[str, RowCounts]) -> Iterator[RowCountRow]:
    for step, row_counts in steps.items():
        yield RowCountRow(step=step, read=row_counts.read, outcome="kept", reason=None, count=row_counts.kept)
        for outcome, counts in {"dropped": row_counts.dropped, "changed": row_counts.changed}.items():
            for reason, count in counts.items():
                yield RowCountRow(
                    step=step, read=row_counts.read, outcome=outcome, reason=reason, count=count
                )
