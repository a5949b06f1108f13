"""The identity of a job: everything that determines its result, in any run."""

import hashlib
import json

from argframe.provenance.record import Hashes, JobRecord
from argframe.workflow.job import Job


def compute_identity(job: Job, input_hashes: Hashes) -> str:
    """Jobs of the same identity give the same result, so they can share it or a checkpoint."""
    # A list, as the order of the inputs can determine that of the rows.
    parts = [_describe_job(job), list(input_hashes.items())]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def matches_except_inputs(job: Job, record: JobRecord) -> bool:
    """Whether the job of `record` can differ from `job` only by its inputs."""
    return _describe_job(job) == _describe_record(record)


def _describe_job(job: Job) -> list[object]:
    context = job.context
    return [context.script, context.wildcards, job.settings, job.code, context.processes, sorted(job.outputs)]


def _describe_record(record: JobRecord) -> list[object]:
    digest, processes = record.code.digest, record.execution.processes
    return [record.script, record.wildcards, record.settings, digest, processes, sorted(record.outputs)]
