"""The job states that `StatusGuard` passes to the Slurm plugin, for mock outputs of squeue and sacct."""

import asyncio
import logging
import os
from types import SimpleNamespace

import pytest
from snakemake_interface_common.exceptions import WorkflowError

from argframe.workflow.slurm_internals import MAX_FAILED_QUERIES, StatusGuard


@pytest.fixture
def query_states(tmp_path, monkeypatch):
    """A function that runs one status check of the active job 41, in which `program` runs `script`."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    async def yield_states(active_jobs):
        states, _ = await guard.query_job_status(executor.command, logging.getLogger())
        yield states

    async def check_job():
        return await anext(guard.check_active_jobs([SimpleNamespace(external_jobid="41")]))

    executor = SimpleNamespace(check_active_jobs=yield_states, _submitted_job_clusters=set())
    guard = StatusGuard(executor)

    def run_query(script, program="squeue"):
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o755)
        executor.command = program
        return asyncio.run(check_job())

    return run_query


@pytest.mark.parametrize("script", ["echo '41|PREEMPTED'", "true"], ids=["preempted", "vanished"])
def test_a_job_that_is_lost_in_two_checks_has_failed(query_states, script):
    assert [query_states(script), query_states(script)] == [{}, {"41": "FAILED"}]


def test_a_job_that_slurm_requeues_has_not_failed(query_states):
    states = [query_states(f"echo '41|{state}'") for state in ("PREEMPTED", "PENDING", "PREEMPTED")]

    assert states == [{}, {"41": "PENDING"}, {}]


def test_sacct_may_list_a_job_late_and_name_who_cancelled_it(query_states):
    states = [query_states(script, "sacct") for script in ("true", "true", "echo '41|CANCELLED by 1000'")]

    assert states == [{}, {}, {"41": "CANCELLED"}]


def test_failed_queries_lose_no_job_and_finally_stop_the_run(query_states):
    # For None in place of a mapping, the plugin forgets its active jobs.
    assert [query_states("exit 1") for _ in range(MAX_FAILED_QUERIES - 1)] == [{}] * (MAX_FAILED_QUERIES - 1)
    with pytest.raises(WorkflowError, match=r"`squeue .*` failed .*Cancel the jobs 41 "):
        query_states("exit 1")
