from pathlib import Path

from argframe.evaluation.statistics import Resampler
from argframe.io import write_csv
from argframe.report.sweep_plot import plot_sweep
from argframe.report.sweep_tables import collect_scores, write_sweep_table


def main(
    conclusions: list[Path],
    judged: list[Path],
    reframing: list[Path],
    omega_outputs: list[Path],
    scores: Path,
    runs: Path,
    plot: Path,
    results: Path,
    sweep_runs: list[tuple[str, dict[str, str]]],
    resamples: int,
    seed: int,
) -> None:
    resampler, combinations = Resampler(resamples, seed), []
    for (name, values), tables in zip(
        sweep_runs, zip(conclusions, judged, reframing, strict=True), strict=True
    ):
        run_outputs = [path for path in omega_outputs if path.is_relative_to(results.with_name(name))]
        combinations.append((values, list(collect_scores(*tables, run_outputs, resampler))))
    write_sweep_table(scores, combinations)
    write_csv(runs, [*combinations[0][0], "run"], ([*values.values(), name] for name, values in sweep_runs))
    plot_sweep(combinations, plot)
