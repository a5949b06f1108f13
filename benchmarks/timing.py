"""Time several implementations of one task, alternately, each in a separate process."""

import gc
import importlib
import os
import time
from collections.abc import Callable, Mapping, Sequence, Sized
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing import get_context
from statistics import median
from typing import Any

from argframe.library_settings import build_job_environment, keep_freed_memory
from benchmarks.workload import Workload


@dataclass(frozen=True)
class Benchmark:
    run: Callable[[], Sized]
    """Returns its outputs."""
    precision: str


Implementation = tuple[str, Mapping[str, Any]]
"""The name (`module.function`) of a function that returns a `Benchmark`, and its keyword arguments."""

_prepared: list[Benchmark] = []


def prepare_benchmark(implementation: Implementation, workload: Workload, count: int) -> Benchmark:
    function, options = implementation
    module, name = function.split(".")
    prepare: Callable[..., Benchmark] = getattr(importlib.import_module(f"benchmarks.{module}"), name)
    return prepare(workload, count, **options)


def compare_speeds(
    implementations: Sequence[Implementation], workload: Workload, count: int, round_count: int
) -> tuple[str, list[float]]:
    """Return the common precision, and each implementation's median items per second."""
    with ExitStack() as stack:
        workers = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in implementations]
        [precision] = {
            worker.submit(_prepare_worker, implementation, workload, count).result()
            for worker, implementation in zip(workers, implementations, strict=True)
        }
        rounds = [
            [worker.submit(_measure_seconds).result() for worker in workers] for _ in range(round_count)
        ]
    return precision, [count / median(seconds) for seconds in zip(*rounds, strict=True)]


def _prepare_worker(implementation: Implementation, workload: Workload, count: int) -> str:
    # The library runs with the environment of a workflow job. A command sets up its own.
    if implementation[0].endswith(".prepare_argframe"):
        os.environ.update(build_job_environment(online=False))
        keep_freed_memory()
    _prepared.append(prepare_benchmark(implementation, workload, count))
    return _prepared[0].precision


def _measure_seconds() -> float:
    [benchmark] = _prepared
    gc.collect()  # Frees the previous round's model.
    started = time.perf_counter()
    benchmark.run()
    return time.perf_counter() - started
