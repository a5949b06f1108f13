"""Select the rows of one system and metric from any table that has these two columns."""

import csv
from collections.abc import Sequence
from pathlib import Path

from argframe.errors import InputError
from argframe.io import unescape_formula
from argframe.records import Record
from argframe.report.rows import open_table


class Score(Record):
    system: str
    metric: str
    labels: dict[str, str]
    """The other columns before `metric`, such as `task` or `against`."""
    statistics: dict[str, int | float | None]
    """The columns after `metric`, such as `value`, `low`, `high` and `n`."""

    def get_key(self, column: str) -> str:
        return (self.labels | {"system": self.system, "metric": self.metric})[column]


def select_scores(
    table: Path, system: str | None, metric: str | None, conditions: Sequence[str]
) -> list[Score]:
    """Each condition is `COLUMN=VALUE`. A missing or unknown value is an error that lists the choices."""
    scores = _read_scores(table)
    filters = [("--system", "system", system), ("--metric", "metric", metric)]
    for condition in conditions:
        column, separator, text = condition.partition("=")
        if not separator or column not in scores[0].labels:
            columns = ", ".join(scores[0].labels) or "none"
            raise InputError(f"--where {condition} is not COLUMN=VALUE with a column of {table}: {columns}.")
        filters.append((f"--where {column}=VALUE", column, text))
    for index, (option, column, value) in enumerate(filters):
        choices = dict.fromkeys(score.get_key(column) for score in scores)
        if value not in choices:
            scope = " and".join(f" with {name} {selected!r}" for _, name, selected in filters[:index])
            problem = "" if value is None else f"{table} has no {column} {value!r}{scope}. "
            raise InputError(f"{problem}Give {option} with one of: {', '.join(choices)}.")
        scores = [score for score in scores if score.get_key(column) == value]
    return scores


def _read_scores(table: Path) -> list[Score]:
    if table.suffix != ".csv" or not table.is_file():
        raise InputError(
            f"{table} is not a CSV file. Name a table, such as results/demo/report/conclusions.csv."
        )
    with open_table(table) as file:
        header, *rows = ([unescape_formula(cell) for cell in row] for row in csv.reader(file) if row)
        is_score_table = "metric" in header and "system" in header[: header.index("metric")]
        scores = [_parse_score(header, row) for row in rows] if is_score_table else []
    if not scores:
        raise InputError(f"{table} has no rows with the columns system and metric. Audit the whole file.")
    return scores


def _parse_score(header: Sequence[str], row: Sequence[str]) -> Score:
    cells, index = list(zip(header, row, strict=True)), header.index("metric")
    labels = {column: cell for column, cell in cells[:index] if column not in ("system", "oracle")}
    statistics = {column: cell or None for column, cell in cells[index + 1 :]}
    return Score.model_validate(dict(cells) | {"labels": labels, "statistics": statistics})
