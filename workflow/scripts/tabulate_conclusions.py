from pathlib import Path

from argframe.conclusions.records import Conclusion
from argframe.conclusions.registry import ConclusionRegistry
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.report.conclusion_tables import (
    build_copying_rows,
    build_difference_rows,
    build_omega_rows,
    build_score_rows,
    build_strongest_rows,
)
from argframe.report.rows import ConclusionDifference, ConclusionScore, OmegaScore, write_rows


def main(
    measured: list[Path],
    test_outputs: list[Path],
    omega_outputs: list[Path],
    scores: Path,
    differences: Path,
    omega_scores: Path,
    copying: Path,
    registry: ConclusionRegistry,
    resamples: int,
    seed: int,
) -> None:
    systems = {path.stem: list(read_records(path, OutputMetrics)) for path in measured}
    resampler = Resampler(resamples, seed)
    write_rows(scores, ConclusionScore, build_score_rows(systems, registry, resampler))
    difference_rows = [
        *build_difference_rows(systems, registry, resampler),
        *build_strongest_rows(systems, registry, resampler),
    ]
    write_rows(differences, ConclusionDifference, difference_rows)
    write_rows(omega_scores, OmegaScore, build_omega_rows(read_records_by_system(omega_outputs), registry))
    write_rows(
        copying,
        ConclusionScore,
        build_copying_rows(read_records_by_system(test_outputs), registry, resampler),
    )


def read_records_by_system(paths: list[Path]) -> dict[str, list[Conclusion]]:
    return {path.stem: list(read_records(path, Conclusion)) for path in paths}
