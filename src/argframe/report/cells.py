"""Constants and cell builders that the page's tables share."""

from collections.abc import Container, Iterable
from typing import Any

from argframe.evaluation.controls import CONTROLS
from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.records import Record
from argframe.report.contents import Report
from argframe.report.leaders import CONCLUSION_TASK, HUMAN_REWRITES
from argframe.report.table import Cell

PUBLISHED = read_yaml(locate_resource("published.yaml"))
METRICS = {"rouge1": "ROUGE-1", "rougeL": "ROUGE-L", "bertscore": "BERTScore"}
INTERVAL_EXCLUDES_ZERO = "The 95 % interval of the paired difference excludes 0."


def nest_rows(rows: Iterable[Record], *columns: str) -> dict[Any, Any]:
    """Nest `rows` in mappings, with one level for each of `columns`, in input order."""
    tree: dict[Any, Any] = {}
    for row in rows:
        *branches, leaf = (getattr(row, column) for column in columns)
        level = tree
        for branch in branches:
            level = level.setdefault(branch, {})
        level[leaf] = row
    return tree


def build_estimate_cell(row: Any, **cell_options: Any) -> Cell:
    return Cell(row.value, low=row.low, high=row.high, **cell_options)


def build_system_cell(report: Report, system: str, task: str = CONCLUSION_TASK) -> Cell:
    """The name of `system` with its tags, in bold if it leads `task`."""
    systems_by_tag: dict[str, Container[str]] = {"human": [HUMAN_REWRITES]}
    if task == CONCLUSION_TASK:
        systems_by_tag = {
            "oracle": report.conclusion_registry.oracles,
            "chosen": [row.system for row in report.omega if row.chosen],
            "control": CONTROLS,
        }
    lead = report.leads[task]
    return Cell(
        system,
        bold=system == lead.leader and lead.difference > 0,
        tags=tuple(tag for tag, systems in systems_by_tag.items() if system in systems),
    )
