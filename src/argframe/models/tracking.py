"""Log a training's progress to one of accelerate's trackers."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from accelerate import Accelerator

from argframe.errors import InputError
from argframe.models.settings import TrackerName

PROJECT = "argframe"
DIRECTORY = "tracking"

LogValues = Callable[[dict[str, float], int], None]
"""Takes the values by name, and the number of finished updates."""


@dataclass(frozen=True)
class Tracker:
    name: TrackerName
    run_directory: Path


@contextmanager
def open_tracker(tracker: Tracker | None, model_directory: Path, is_resumed: bool) -> Iterator[LogValues]:
    """Only the main process may pass a `tracker`. A resumed training continues its earlier log."""
    if tracker is None:
        yield lambda values, step: None
        return
    model = model_directory.relative_to(tracker.run_directory / "models")
    directory = tracker.run_directory / DIRECTORY / model
    if not is_resumed:
        shutil.rmtree(directory, ignore_errors=True)
    accelerator = Accelerator(log_with=tracker.name, project_dir=directory)
    accelerator.init_trackers(PROJECT, {"run": tracker.run_directory.name, "model": model.as_posix()})
    if not accelerator.trackers:
        raise InputError(
            f"tracker is {tracker.name}, which is not installed. Run: pip install {tracker.name}"
        )
    try:
        yield accelerator.log
    finally:
        # `end_training` would also close the process group.
        accelerator.trackers[0].finish()
