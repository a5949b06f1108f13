from pathlib import Path

from argframe.evaluation.statistics import Resampler
from argframe.report.reframing_tables import build_score_rows, build_significance_rows, read_metrics_by_task
from argframe.report.rows import ReframingScore, ReframingTest, write_rows


def main(measured: list[Path], scores: Path, tests: Path, reference: str, resamples: int, seed: int) -> None:
    tasks, resampler = read_metrics_by_task(measured), Resampler(resamples, seed)
    write_rows(
        scores, ReframingScore, (row for task in tasks.items() for row in build_score_rows(*task, resampler))
    )
    write_rows(
        tests,
        ReframingTest,
        (row for task in tasks.items() for row in build_significance_rows(*task, reference, resampler)),
    )
