"""The description of a job that a rule passes to the job runner."""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from argframe.records import Record

Files = dict[str, list[Path]]

SYSTEM_SETTING = "system"
"""In a job that runs a pipeline, the setting with the system's name, pipeline class and options."""


class JobContext(Record):
    """The job parameters that must not trigger a rerun: paths, and settings that only affect speed."""

    script: str
    results: Path
    inputs: Files
    outputs: Files
    wildcards: dict[str, str]
    arguments: dict[str, str]
    """Maps each settings parameter of the script to its dotted config key."""
    threads: int
    processes: int
    uses_gpu: bool
    scheduled: bool
    """Whether a cluster scheduler started the job, and therefore has assigned its GPUs."""
    checkpoint_seconds: float
    mirror: Path | None
    paths: dict[str, Path]
    local_models: dict[str, Path]
    tracker: str | None = None


class Job(Record):
    """Implements `Dependencies`, so that a pipeline can read only what the rule declares."""

    settings: dict[str, Any]
    """Keyed by dotted config key."""
    code: str
    context: JobContext

    @property
    def inputs(self) -> dict[str, Path]:
        """Keyed by path relative to the run directory. Only a sweep's table reads from other runs."""
        return self._index_by_artifact(self.context.inputs)

    @property
    def outputs(self) -> dict[str, Path]:
        return self._index_by_artifact(self.context.outputs)

    @property
    def first_output(self) -> str:
        """The artifact that identifies the job within its run."""
        return next(iter(self.outputs))

    @property
    def first_output_path(self) -> Path:
        return self.outputs[self.first_output]

    @property
    def pipeline_module(self) -> str | None:
        system = self.settings.get(SYSTEM_SETTING)
        return system["pipeline"].partition(":")[0] if system else None

    def get_path(self, artifact: str) -> Path:
        return self.inputs[artifact]

    def get_setting[T](self, key: str, kind: type[T]) -> T:
        return TypeAdapter(kind).validate_python(self.settings[key])

    def _index_by_artifact(self, files: Files) -> dict[str, Path]:
        paths = (path for group in files.values() for path in group)
        return {path.relative_to(self.context.results, walk_up=True).as_posix(): path for path in paths}


def parse_job(settings: str, code: str, context: str) -> Job:
    """The arguments are a rule's params of the same names. `settings` and `context` are JSON."""
    return Job(settings=json.loads(settings), code=code, context=JobContext.model_validate_json(context))
