"""`python -m benchmarks.scale RUN`: time and memory of each stage, at 0.1 and 1 times the paper's size."""

import os
import resource
import runpy
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from argframe.apply.runs import TrainedRun
from argframe.library_settings import build_job_environment, keep_freed_memory
from argframe.locations import SCRIPTS
from argframe.provenance.environment import RUSAGE_UNITS_PER_MB
from benchmarks.stages import Stages


def measure_script(script: str, arguments: dict[str, Any]) -> tuple[float, int]:
    os.environ.update(build_job_environment(online=False))
    keep_freed_memory()
    main = runpy.run_path(str(SCRIPTS / f"{script}.py"))["main"]
    started = time.perf_counter()
    main(**arguments)
    seconds = time.perf_counter() - started
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // RUSAGE_UNITS_PER_MB


def main(
    run: Path,
    only: Annotated[list[str] | None, typer.Option(help="Run only this script. Repeatable.")] = None,
) -> None:
    unmatched_names = set(only or [])
    print("stage\trows\tseconds\tpeak MiB")
    with TemporaryDirectory() as directory:
        for scale in (0.1, 1):
            for script, row_count, arguments in Stages(TrainedRun(run), Path(directory), scale).list_stages():
                if only and script not in only:
                    continue
                unmatched_names.discard(script)
                with ProcessPoolExecutor(1, get_context("spawn")) as worker:
                    seconds, memory = worker.submit(measure_script, script, arguments).result()
                print(f"{script}\t{row_count}\t{seconds:.1f}\t{memory}", flush=True)
            if unmatched_names:
                raise typer.BadParameter(f"No stage runs {sorted(unmatched_names)}.", param_hint="--only")


if __name__ == "__main__":
    typer.run(main)
