"""The page's tables on the agreement with human labels."""

from collections.abc import Iterator, Sequence

from argframe import artifacts
from argframe.report.cells import build_estimate_cell, nest_rows
from argframe.report.rows import ValidationScore
from argframe.report.table import Cell, Table

SOURCES = [artifacts.TABLE("validation")]
SORT_METRICS = {"finder": "f1", "check": "average_precision", "reframing": "accepted"}


def build_validation_tables(scores: Sequence[ValidationScore]) -> Iterator[Table]:
    for kind in SORT_METRICS:
        yield _build_comparison_table(kind, [row for row in scores if row.component.startswith(f"{kind}/")])
    rows = [
        [
            Cell(row.component.replace("_", " ")),
            Cell(row.dataset),
            Cell(_format_metric(row.metric)),
            build_estimate_cell(row),
            Cell(row.n, "d"),
        ]
        for row in scores
        if "/" not in row.component
    ]
    table = Table("validation-classifiers", SOURCES, ["model", "labels", "measure", "%", "n"], rows)
    yield table.sort_rows("%", get_group=lambda row: (row[0].value, row[2].value == "macro F1"))


def _build_comparison_table(kind: str, scores: Sequence[ValidationScore]) -> Table:
    """One row for each component and dataset, with the largest n among its figures."""
    metrics = list(dict.fromkeys([SORT_METRICS[kind], *(row.metric for row in scores)]))
    rows = [
        [
            Cell(component.partition("/")[2]),
            Cell(dataset),
            *(
                build_estimate_cell(
                    by_metric[name], format_spec="+.2f" if name.endswith("_change") else ".0f"
                )
                if name in by_metric
                else Cell(None)
                for name in metrics
            ),
            Cell(max(row.n for row in by_metric.values()), "d"),
        ]
        for dataset, components in nest_rows(scores, "dataset", "component", "metric").items()
        for component, by_metric in components.items()
    ]
    table = Table(f"validation-{kind}", SOURCES, [kind, "labels", *map(_format_metric, metrics), "n"], rows)
    return table.sort_rows(_format_metric(SORT_METRICS[kind]), get_group=lambda row: row[1].value)


def _format_metric(metric: str) -> str:
    return metric.replace("_", " ").replace("f1", "F1")
