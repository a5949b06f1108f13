"""Cluster job submission and monitoring that needs the internals of Snakemake or its Slurm plugin."""

import shlex
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any

import snakemake_executor_plugin_slurm as plugin
from snakemake_executor_plugin_slurm.job_status_query import query_job_status
from snakemake_interface_common.exceptions import WorkflowError

MAX_FAILED_QUERIES = 20
"""Consecutive failures. At the default intervals, this tolerates a controller outage of about 45 minutes."""


def get_gpu_resources(workflow: Any, gpu_count: int) -> dict[str, Any]:
    """The resources of a job with GPUs. The default resource `slurm_gpu_partition` names its partition."""
    resources = {"gpu": gpu_count, "nodes": 1}
    partition = workflow.resource_settings._parsed_default_resources.get("slurm_gpu_partition").raw
    return resources | ({"slurm_partition": str(partition).strip("'\"")} if partition else {})


def get_failed_logs(workflow: Any) -> list[Path]:
    """The logs of the jobs that failed in their last attempt."""
    return sorted(Path(log) for job in workflow.scheduler.failed for log in job.log)


def guard_status_checks(workflow: Any) -> None:
    """Under the Slurm executor, route the plugin's status checks through a `StatusGuard`."""
    executor = workflow.scheduler._executor
    if isinstance(executor, plugin.Executor):
        guard = StatusGuard(executor)
        executor.check_active_jobs = guard.check_active_jobs
        plugin.query_job_status = guard.query_job_status


class StatusGuard:
    """Corrects the job states that the plugin reads, which otherwise blocks indefinitely in three cases.

    The plugin treats a preempted job as running, and also a job that squeue no longer lists. After one failed
    query, it discards its list of active jobs.
    """

    def __init__(self, executor: Any) -> None:
        self._executor = executor
        self._check_active_jobs = executor.check_active_jobs
        self._active_ids: list[str] = []
        self._suspect_ids: set[str] = set()
        self._failed_query_count = 0

    async def check_active_jobs(self, active_jobs: Sequence[Any]) -> AsyncIterator[Any]:
        self._active_ids = [job.external_jobid for job in active_jobs]
        async for job in self._check_active_jobs(active_jobs):
            yield job

    async def query_job_status(self, command: str, logger: Any) -> tuple[dict[str, str], float]:
        """Return the states by job ID and the query's duration. A job without a state stays active."""
        uses_squeue = command.startswith("squeue")
        if uses_squeue:
            # Without these options, squeue omits hidden partitions, pending array tasks and other clusters.
            clusters = ",".join(sorted(self._executor._submitted_job_clusters))
            command += " --all --array" + (f" --clusters={shlex.quote(clusters)}" if clusters else "")
        states, seconds = await query_job_status(command, logger)
        if states is None:
            self._count_failed_query(command, logger)
            return {}, 0.0
        self._failed_query_count = 0
        # sacct writes "CANCELLED by 1000". It may also list a job late, so only squeue's omission counts.
        states = {job_id: state.partition(" ")[0] for job_id, state in states.items()}
        lost_states = ("PREEMPTED", None) if uses_squeue else ("PREEMPTED",)
        lost_ids = {job_id for job_id in self._active_ids if states.get(job_id) in lost_states}
        # A job that Slurm requeues is pending again by the next query.
        for job_id in lost_ids:
            state = states.pop(job_id, None)
            if job_id in self._suspect_ids:
                cause = "was preempted" if state else "vanished from squeue (MinJobAge must exceed 180 s)"
                logger.warning(f"Slurm job {job_id} {cause}, and counts as failed.")
                states[job_id] = "FAILED"
        self._suspect_ids = lost_ids
        return states, seconds

    def _count_failed_query(self, command: str, logger: Any) -> None:
        self._failed_query_count += 1
        message = f"The status query `{command}` failed ({self._failed_query_count} of {MAX_FAILED_QUERIES})."
        if self._failed_query_count >= MAX_FAILED_QUERIES:
            raise WorkflowError(
                f"{message} Run it to see why. Cancel the jobs {', '.join(self._active_ids)} if they are "
                "still queued or running, and start the workflow again."
            )
        logger.warning(message)
