"""`python -m benchmarks RUN` writes results/bench.csv."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from argframe.apply.runs import TrainedRun
from argframe.errors import InputError
from argframe.io import write_csv
from argframe.library_settings import QUIET_LIBRARIES
from argframe.models.devices import get_device
from benchmarks.rows import ROWS
from benchmarks.timing import compare_speeds
from benchmarks.workload import Workload

HEADER = ["name", "count", "ours", "baseline", "ratio", "unit", "precision"]


def main(
    run: Path,
    only: Annotated[list[str] | None, typer.Option(help="Run only this row. Repeatable.")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="The median round counts.")] = 3,
    seed: Annotated[int, typer.Option(help="Selects the inputs.")] = 0,
    paper_size: Annotated[bool, typer.Option(help="Random models as large as the paper's.")] = False,
    table: Path = Path("results/bench.csv"),
) -> None:
    if unknown := [name for name in only or () if name not in ROWS]:
        raise InputError(f"No row is named {', '.join(unknown)}. Choose from {', '.join(ROWS)}.")
    results, on_gpu = [], get_device().type == "cuda"
    table.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as directory:
        workload = Workload(TrainedRun(run.resolve()), Path(directory), seed, paper_size, on_gpu)
        for name in only or ROWS:
            if on_gpu and name == "generate-ct2-int8":
                print(f"{name} is skipped: argframe's int8 runs only on a CPU.")
                continue
            row = ROWS[name]
            for count in row.counts:
                precision, (ours, baseline) = compare_speeds(
                    [row.ours, row.baseline], workload, count, rounds
                )
                speeds = (f"{value:.3g}" for value in (ours, baseline, ours / baseline))
                results.append([name, count, *map(float, speeds), f"{row.unit}/s", precision])
                print(*results[-1], sep="\t", flush=True)
                write_csv(table, HEADER, results)


if __name__ == "__main__":
    # For the worker processes, whose progress bars would obscure the results.
    os.environ.update(QUIET_LIBRARIES)
    try:
        typer.run(main)
    except InputError as error:
        raise SystemExit(str(error)) from None
