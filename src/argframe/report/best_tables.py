"""The page's tables on `best`, on copying and on seeds."""

from collections.abc import Iterator

from argframe import artifacts
from argframe.conclusions.registry import DEFAULT_SYSTEM
from argframe.report.cells import (
    INTERVAL_EXCLUDES_ZERO,
    METRICS,
    build_estimate_cell,
    build_system_cell,
    nest_rows,
)
from argframe.report.conclusion_tables import ALL_FRAMES
from argframe.report.contents import Report
from argframe.report.table import Cell, Table

JUDGED_METRICS = ("valid", "novel", "both")


def build_best_tables(report: Report) -> Iterator[Table]:
    yield _build_strongest_table(report)

    rows = [
        [build_system_cell(report, row.system), build_estimate_cell(row, format_spec=".0f")]
        for row in report.copying
    ]
    yield Table("copying", [artifacts.TABLE("conclusions_copying")], ["system", "copied"], rows).sort_rows(
        "copied"
    )

    novelty_rows = sorted(report.novelty, key=lambda row: float(row.setting))
    rows = [
        [Cell(value), *(build_estimate_cell(by_metric[name], format_spec=".0f") for name in JUDGED_METRICS)]
        for value, by_metric in nest_rows(novelty_rows, "setting", "metric").items()
    ]
    yield Table(
        "novelty",
        [artifacts.TABLE("novelty")],
        ["novelty", *(f"judged {name}" for name in JUDGED_METRICS)],
        rows,
    )
    yield _build_steering_table(report)
    yield _build_seeds_table(report)


def _build_strongest_table(report: Report) -> Table:
    differences = [row for row in report.differences if row.comparison == "strongest"]
    columns = ["system", "metric", "against", "gain"]
    rows = [
        [
            build_system_cell(report, row.system),
            Cell(METRICS[row.metric]),
            build_system_cell(report, row.against),
            build_estimate_cell(row, format_spec="+.1f", significant=row.excludes_zero),
        ]
        for row in differences
    ]
    if len({row.system for row in differences}) == 1:  # The section's heading names it.
        columns, rows = columns[1:], [row[1:] for row in rows]
    sources = [artifacts.TABLE("conclusions_differences")]
    table = Table("against-strongest", sources, columns, rows, INTERVAL_EXCLUDES_ZERO)
    return table.sort_rows("gain", get_group=lambda row: row[0].value if "system" in columns else None)


def _build_steering_table(report: Report) -> Table:
    systems = list(dict.fromkeys(row.system for row in report.steering))
    rows = [
        [
            Cell(frame),
            *(build_estimate_cell(by_system[system]["hit"], format_spec=".0f") for system in systems),
            *(
                build_estimate_cell(by_system[DEFAULT_SYSTEM][metric], format_spec=".0f")
                for metric in ("answered", "valid")
            ),
        ]
        for frame, by_system in nest_rows(report.steering, "setting", "system", "metric").items()
    ]
    columns = [
        "frame asked for",
        *(f"hit by {system}" for system in systems),
        f"answered by {DEFAULT_SYSTEM}",
        f"{DEFAULT_SYSTEM} judged valid",
    ]
    return Table("steering", [artifacts.TABLE("steering")], columns, rows).sort_rows(
        f"hit by {DEFAULT_SYSTEM}", get_group=lambda row: row[0].value == ALL_FRAMES
    )


def _build_seeds_table(report: Report) -> Table:
    rows = [
        [
            build_system_cell(report, system),
            *(Cell(value) for name in METRICS for value in (by_metric[name].mean, by_metric[name].deviation)),
        ]
        for system, by_metric in nest_rows(report.seeds, "system", "metric").items()
    ]
    columns = [column for name in METRICS.values() for column in (name, f"{name} SD")]
    return Table("seeds", [artifacts.TABLE("seeds")], ["system", *columns], rows).sort_rows(columns[0])
