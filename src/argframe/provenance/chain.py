"""The provenance chain of a result: the records of all upstream jobs, back to sources and base models."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path, PurePosixPath

from argframe.errors import InputError
from argframe.provenance.origins import ModelOrigin, Source
from argframe.provenance.record import RECORDS, JobRecord, get_record_path, is_intact, read_job_record

OTHER_RUN_INPUT = re.compile(r"\.\./(?P<run>\w[\w.-]*)/(?P<artifact>.+)")


@dataclass
class Chain:
    run_directory: Path
    records: dict[str, JobRecord] = field(default_factory=dict)
    """Keyed by artifact, with the result first."""
    lost_records: dict[str, str] = field(default_factory=dict)
    """The artifacts without a usable record, each with the reason."""
    other_runs: dict[str, Chain] = field(default_factory=dict)
    """The chains of the results that a sweep's table reads from its runs, by the name of the run."""

    @property
    def result(self) -> str:
        return next(iter(self.records or self.lost_records))

    @property
    def sources(self) -> dict[str, Source]:
        return {
            artifact: Source(**record.settings[artifact.replace("/", ".", 1)])
            for artifact, record in self.records.items()
            if record.script == "fetch_source"
        }

    @property
    def base_models(self) -> dict[str, ModelOrigin]:
        return {name: record.models[name] for name, record in self.records.items() if name in record.models}


def locate_artifact(path: Path) -> tuple[Path, str]:
    """Return the run directory, and the artifact that is or contains `path`."""
    # Symlinks are not resolved: a base model's files link to targets outside the run directory.
    absolute_path = Path(os.path.abspath(path))  # noqa: PTH100
    for run_directory in (directory for directory in absolute_path.parents if (directory / RECORDS).is_dir()):
        relative_path = absolute_path.relative_to(run_directory)
        for artifact in (relative_path, *relative_path.parents[:-1]):
            if get_record_path(run_directory, artifact.as_posix()).is_file():
                return run_directory, artifact.as_posix()
    raise InputError(
        f"{path} has no provenance record. Name a file or model that a job made, "
        f"such as results/demo/report/conclusions.csv, in a run's directory that still holds {RECORDS}/."
    )


def trace_chain(run_directory: Path, artifacts: Iterable[str]) -> Chain:
    chain = _trace_within_run(run_directory, artifacts)
    inputs = (name for record in chain.records.values() for name in record.inputs)
    artifacts_by_run = defaultdict(list)
    for match in filter(None, map(OTHER_RUN_INPUT.fullmatch, inputs)):
        artifacts_by_run[match["run"]].append(match["artifact"])
    for run, names in artifacts_by_run.items():
        chain.other_runs[run] = _trace_within_run(run_directory.resolve().with_name(run), names)
    return chain


def _trace_within_run(run_directory: Path, artifacts: Iterable[str]) -> Chain:
    chain = Chain(run_directory)

    def visit_artifact(artifact: str) -> None:
        if artifact in chain.records or artifact in chain.lost_records:
            return
        path = get_record_path(run_directory, artifact)
        if not path.is_file():
            chain.lost_records[artifact] = "is missing"
        elif not is_intact(path.read_bytes()):
            chain.lost_records[artifact] = "was edited"
        elif not _is_valid_record(record := read_job_record(path), artifact):
            chain.lost_records[artifact] = "describes other files"
        else:
            chain.records[artifact] = record
            for name in filterfalse(OTHER_RUN_INPUT.fullmatch, record.inputs):
                visit_artifact(name)

    for artifact in artifacts:
        visit_artifact(artifact)
    return chain


def _is_valid_record(record: JobRecord, artifact: str) -> bool:
    """Whether `record` has the output `artifact`, and no path that leaves a run directory.

    A record may come from an untrusted run, and an export copies the files that it names.
    """
    inputs = (
        match["artifact"] if (match := OTHER_RUN_INPUT.fullmatch(name)) else name for name in record.inputs
    )
    names = map(PurePosixPath, [*inputs, *record.outputs.get(artifact, ())])
    return artifact in record.outputs and not any(name.is_absolute() or ".." in name.parts for name in names)
