from collections.abc import Sequence
from pathlib import Path

from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.report.reframing_tables import build_score_rows, read_metrics_by_task
from argframe.report.rows import ReframingScore, write_rows


def main(
    scores: Path, resamples: int, seed: int, conclusions: Sequence[Path] = (), reframings: Sequence[Path] = ()
) -> None:
    metrics_by_system = {path.stem: list(read_records(path, OutputMetrics)) for path in conclusions}
    tasks = {"conclusions": metrics_by_system, **read_metrics_by_task(reframings)}
    resampler = Resampler(resamples, seed)
    write_rows(
        scores, ReframingScore, (row for task in tasks.items() for row in build_score_rows(*task, resampler))
    )
