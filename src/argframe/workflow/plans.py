"""The plan of a job: the settings, inputs and code digest with which it was submitted.

A queued cluster job reads the config and the code again when it starts. Snakemake would attribute its result
to the submitted settings regardless, so a job that differs from its plan fails.
"""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from argframe.errors import InputError
from argframe.provenance.changes import describe_setting_changes
from argframe.provenance.code import compute_code_digest
from argframe.records import read_record, write_record
from argframe.workflow.job import Job

PLAN_DIRECTORY = ".planned"
FORCE_MARKER_DIRECTORY = ".forced"


def write_plans(jobs: Iterable[Job]) -> None:
    for job in jobs:
        path = _get_plan_path(job)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_record(path, job)


def mark_forced_jobs(jobs: Iterable[Job]) -> None:
    """An interrupted Snakemake does not persist --forcerun, and would treat the old outputs as current."""
    for marker in map(get_force_marker, jobs):
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()


def get_force_marker(job: Job) -> Path:
    """Return the file that exists from the start of a run that forces `job` until the job succeeds."""
    return job.context.results / FORCE_MARKER_DIRECTORY / quote(job.first_output, safe="")


def check_plan(job: Job) -> None:
    path = _get_plan_path(job)
    planned_job = read_record(path, Job) if path.exists() else job
    changes = describe_setting_changes(planned_job.settings, job.settings)
    if planned_job.inputs.keys() != job.inputs.keys():
        changes.append("its inputs are other files")
    if planned_job.code != compute_code_digest(job.context.script, job.pipeline_module):
        changes.append("its code was edited")
    if changes:
        raise InputError(
            f"The job for {job.first_output_path} changed while it was queued "
            f"({'; '.join(changes)}). Start the workflow again."
        )


def discard_plan(job: Job) -> None:
    _get_plan_path(job).unlink(missing_ok=True)
    get_force_marker(job).unlink(missing_ok=True)


def _get_plan_path(job: Job) -> Path:
    return job.context.results / PLAN_DIRECTORY / f"{job.first_output}.json"
