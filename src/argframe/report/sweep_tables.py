"""The scores of a sweep's combinations, in one table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from argframe.conclusions.records import Conclusion
from argframe.evaluation.statistics import Estimate, Resampler
from argframe.io import write_csv
from argframe.records import read_records
from argframe.report.conclusion_tables import compute_rouge1_points
from argframe.report.rows import ConclusionScore, ReframingScore, read_rows, round_cell

OMEGA_METRIC = "omega_rouge1"


class SweepScore(NamedTuple):
    system: str
    metric: str
    """A reframing metric starts with its task, and a metric on Ω with `omega`."""
    estimate: Estimate


type Combinations = Sequence[tuple[dict[str, str], Sequence[SweepScore]]]
"""Each run's swept values, with its scores."""


def collect_scores(
    conclusions: Path, judged: Path, reframing: Path, omega_outputs: Sequence[Path], resampler: Resampler
) -> Iterator[SweepScore]:
    for path in omega_outputs:
        outputs = list(read_records(path, Conclusion))
        values = list(map(compute_rouge1_points, outputs))
        estimate = resampler.estimate_mean(values, [output.topic for output in outputs])
        yield SweepScore(path.stem, OMEGA_METRIC, estimate)
    for row in [*read_rows(conclusions, ConclusionScore), *read_rows(judged, ConclusionScore)]:
        yield SweepScore(row.system, row.metric, Estimate(row.value, row.low, row.high, row.n))
    for score in read_rows(reframing, ReframingScore):
        estimate = Estimate(score.value, score.low, score.high, score.n)
        yield SweepScore(score.system, f"{score.task}_{score.metric}", estimate)


def write_sweep_table(path: Path, combinations: Combinations) -> None:
    rows = (
        [*values.values(), system, metric, *map(round_cell, estimate)]
        for values, scores in combinations
        for system, metric, estimate in scores
    )
    write_csv(path, [*combinations[0][0], "system", "metric", *Estimate._fields], rows)
