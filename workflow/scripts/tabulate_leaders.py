from pathlib import Path

from argframe.conclusions.registry import ConclusionRegistry
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.report.leaders import (
    CONCLUSION_METRIC,
    CONCLUSION_TASK,
    HUMAN_REWRITES,
    REFRAMING_METRIC,
    Lead,
    build_lead_row,
)
from argframe.report.reframing_tables import read_metrics_by_task
from argframe.report.rows import write_rows


def main(
    conclusions: list[Path],
    reframings: list[Path],
    table: Path,
    registry: ConclusionRegistry,
    resamples: int,
    seed: int,
) -> None:
    resampler = Resampler(resamples, seed)
    conclusion_systems = {path.stem: list(read_records(path, OutputMetrics)) for path in conclusions}
    rows = [
        build_lead_row(CONCLUSION_TASK, CONCLUSION_METRIC, conclusion_systems, registry.oracles, resampler),
        *(
            build_lead_row(task, REFRAMING_METRIC, systems, [HUMAN_REWRITES], resampler)
            for task, systems in read_metrics_by_task(reframings).items()
        ),
    ]
    write_rows(table, Lead, rows)
