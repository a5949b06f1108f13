"""Find another run's result of an identical job, and link it into this run."""

import shutil
import stat
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from argframe.errors import InputError
from argframe.provenance.hashes import hash_file
from argframe.provenance.record import (
    Hashes,
    JobRecord,
    delete_job_records,
    get_record_path,
    list_artifact_files,
    read_intact_record,
    write_job_record,
)
from argframe.workflow.identity import compute_identity, matches_except_inputs
from argframe.workflow.job import Job
from argframe.workflow.plans import discard_plan, get_force_marker

REUSE_NOTICE = "will be reused from"
WRITE_PERMISSIONS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH

_hashes_by_version: dict[tuple[int, ...], str] = {}


class StoredResult(NamedTuple):
    run_directory: Path
    record: JobRecord


def reuse_result(job: Job, log: Path) -> Path | None:
    """Link an identical job's result to `job`'s absent outputs. Return its run directory, if any."""
    if not _is_reusable(job) or not (stored := find_stored_result(job, {})):
        return None
    results, record = job.context.results, stored.record
    delete_job_records(results, job.outputs)
    try:
        for artifact in job.outputs:
            _link_artifact(artifact, stored.run_directory, results)
        log.write_text(f"Reused from {stored.run_directory}.\n", encoding="utf-8")
    except OSError:
        return None
    # The other run may have been rebuilt since its files were verified.
    if not _has_recorded_outputs(results, record):
        return None
    origin = record.reused_from or stored.run_directory.name
    write_job_record(results, record.model_copy(update={"reused_from": origin}))
    discard_plan(job)
    return stored.run_directory


def find_stored_result(job: Job, predicted: Mapping[Path, dict[str, str]]) -> StoredResult | None:
    for stored in _find_similar_results(job):
        # Lists, as dict equality would ignore the order of the inputs.
        has_same_inputs = list(stored.record.inputs.items()) == list(hash_inputs(job, predicted).items())
        if has_same_inputs and _has_recorded_outputs(stored.run_directory, stored.record):
            return stored
    return None


def hash_inputs(job: Job, predicted: Mapping[Path, dict[str, str]]) -> Hashes:
    """`predicted` holds the hashes of those inputs that have yet to be built."""
    return {name: predicted.get(path) or _hash_artifact(name, path) for name, path in job.inputs.items()}


def predict_reuse(jobs: Iterable[Job], forced_outputs: Container[Path], is_sweep: bool) -> dict[Path, Path]:
    """Map the first output of each job that will not be computed to the run that has its result.

    `jobs` are the pending ones, each after those that build its inputs.
    """
    predicted: dict[Path, dict[str, str]] = {}
    runs_by_identity: dict[str, Path] = {}
    source_runs = {}
    for job in jobs:
        output, run_directory = job.first_output_path, job.context.results
        if stored := find_stored_result(job, predicted):
            source_run = stored.run_directory
            predicted |= {path: stored.record.outputs[name] for name, path in job.outputs.items()}
        else:
            # An output that is still unknown is represented by the identity of its job.
            identity = compute_identity(job, hash_inputs(job, predicted)) if is_sweep else str(output)
            source_run = runs_by_identity.setdefault(identity, run_directory)
            predicted |= {path: {name: identity} for name, path in job.outputs.items()}
        if source_run != run_directory and output not in forced_outputs and _is_reusable(job):
            source_runs[output] = source_run
    return source_runs


def _is_reusable(job: Job) -> bool:
    """A link must point to this run's local model, and an adapter's card quotes this run's records."""
    context = job.context
    is_local_model = context.script == "fetch_model" and context.wildcards["role"] in context.local_models
    return not (is_local_model or context.script == "export_adapter" or get_force_marker(job).exists())


def _find_similar_results(job: Job) -> Iterator[StoredResult]:
    """Yield the other runs' results that can differ from `job`'s only by their inputs. Nothing is hashed."""
    results = job.context.results
    for run_directory in sorted(set(results.parent.glob("*/")) - {results}):
        try:
            record = read_intact_record(get_record_path(run_directory, job.first_output))
        except InputError, OSError:  # A later format, or another user's private run.
            continue
        if record and matches_except_inputs(job, record):
            yield StoredResult(run_directory, record)


def _has_recorded_outputs(run_directory: Path, record: JobRecord) -> bool:
    try:
        return {name: _hash_artifact(name, run_directory / name) for name in record.outputs} == record.outputs
    except OSError:
        return False


def _hash_artifact(name: str, path: Path) -> dict[str, str]:
    return {key: _hash_file_once(file) for key, file in list_artifact_files(name, path).items()}


def _hash_file_once(path: Path) -> str:
    """A model is the input of many jobs, and has a link in many runs."""
    file_stat = path.stat()
    version = file_stat.st_dev, file_stat.st_ino, file_stat.st_size, file_stat.st_mtime_ns
    if version not in _hashes_by_version:
        _hashes_by_version[version] = hash_file(path)
    return _hashes_by_version[version]


def _link_artifact(artifact: str, source_run: Path, target_run: Path) -> None:
    if (source_run / artifact).is_dir():
        (target_run / artifact).mkdir(parents=True, exist_ok=True)
    for name, source in list_artifact_files(artifact, source_run / artifact).items():
        target = target_run / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():  # A base model's file, in the model cache.
            target.symlink_to(source.readlink())
            continue
        try:
            # An edit through one link would change both runs.
            source.chmod(source.stat().st_mode & ~WRITE_PERMISSIONS)
            target.hardlink_to(source)
        except OSError:  # Another owner or file system.
            shutil.copyfile(source, target)
