"""The scheduler uses no CPU time while it waits for jobs."""

import pytest
from project import Project

SOURCES = [f"results/demo/sources/{name}" for name in ("demo_cola", "demo_arguments")]


@pytest.fixture
def schedule(tmp_path):
    """A function that runs two slow jobs on one core, and returns the scheduler's log."""
    project = Project.create(tmp_path, {"preset": "demo"})
    project.prepend_code("workflow/scripts/fetch_source.py", "import time\ntime.sleep(2)")
    return lambda *options: project.run("snakemake", *SOURCES, "--cores=1", "--verbose", *options)


def test_the_scheduler_sleeps_while_the_cores_are_busy(schedule):
    assert schedule().count("Resources before job selection") == len(SOURCES)


def test_a_user_defined_rate_limit_is_preserved(schedule):
    assert "'_job_count': 7" in schedule("--max-jobs-per-timespan=7/1s")
