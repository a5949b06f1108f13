"""A job that is forked from the warm server behaves like a job that starts without it."""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from project import Project

from argframe.workflow.warm_start import can_start_warm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the server.")

FETCH = ["snakemake", "results/demo/sources/demo_cola", "--cores=2"]
LIBRARY = """
import logging, os
IMPORTED_BY = os.getpid()
logger = logging.getLogger("library")
logger.addHandler(logging.StreamHandler())
logger.propagate = False
"""


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path, {"preset": "demo"})


def prepend_to_script(project, code, script="fetch_source"):
    project.prepend_code(f"workflow/scripts/{script}.py", code)


def test_a_training_gives_the_same_bytes_without_the_server(rerun):
    model = "models/generators/no-frame"
    prepend_to_script(rerun, "import sys\nprint(sys.orig_argv[2])", "train_generator")
    weights = []
    for module, options in {"warm_server": [], "warm_start": ["--no-hooks"]}.items():
        output = rerun.run("snakemake", f"results/paper/{model}", "--force", "--cores=1", *options)
        assert "leaked" not in output
        assert module in (rerun.results / f"logs/{model}.log").read_text()
        weights.append((rerun.results / model / "model.safetensors").read_bytes())
    assert weights[0] == weights[1]


@pytest.mark.parametrize(
    "overrides",
    [{"threads": 2}, {"processes": 2}, {"uses_gpu": True}, {"scheduled": True}, {"script": "fetch_model"}],
)
def test_a_job_with_other_requirements_does_not_use_the_server(overrides):
    context = {"script": "gather", "threads": 1, "processes": 1, "uses_gpu": False, "scheduled": False}
    assert can_start_warm(json.dumps(context))
    assert not can_start_warm(json.dumps(context | overrides))


def test_a_job_uses_its_tmpdir_and_its_exit_message_is_printed(project):
    (project.directory / "src/library.py").write_text("import tempfile\ntempfile.gettempdir()")
    prepend_to_script(project, "import library, tempfile\nraise SystemExit(f'in {tempfile.gettempdir()}!')")
    scratch = project.directory / "scratch"
    assert f"in {scratch}!" in project.run(*FETCH, f"--default-resources=tmpdir='{scratch}'", status=1)


@pytest.mark.parametrize(("threads", "warm"), [(1, True), (2, False)])
def test_a_single_threaded_job_inherits_imported_libraries_and_captures_their_logs(project, threads, warm):
    (project.directory / "src/library.py").write_text(LIBRARY)
    prepend_to_script(
        project, "import library, os\nlibrary.logger.error('warm: %s', library.IMPORTED_BY != os.getpid())"
    )
    assert "warm: " not in project.run(*FETCH, f"--set-threads=fetch_source={threads}")
    [log] = project.directory.glob("results/demo/logs/**/*.log")
    assert log.read_text() == f"warm: {warm}\n"


def test_a_killed_job_fails_with_a_message(project):
    prepend_to_script(project, "import os\nos.kill(os.getpid(), 9)")
    assert "was killed, perhaps for lack of memory" in project.run(*FETCH, status=1)


def test_a_job_ends_with_its_client_and_the_server_with_a_killed_workflow(project):
    prepend_to_script(project, "import time\nopen('started', 'w').close()\ntime.sleep(600)")
    with subprocess.Popen(FETCH, cwd=project.directory, env=project.environment) as workflow:
        while workflow.poll() is None and not (project.directory / "started").exists():
            time.sleep(0.05)
        processes = psutil.Process(workflow.pid).children(recursive=True)
        server_processes = [
            process for process in processes if "argframe.workflow.warm_server" in process.cmdline()
        ]
        workflow.kill()
    for client in set(processes) - set(server_processes):
        with suppress(psutil.NoSuchProcess):
            client.kill()
    assert len(server_processes) == 2
    # A container may have no init process that reaps orphans.
    assert all(
        process.status() == psutil.STATUS_ZOMBIE
        for process in psutil.wait_procs(server_processes, timeout=20)[1]
    )


def test_after_an_upgrade_a_job_runs_the_version_that_it_records(project):
    metadata = project.directory / "src/pysbd-0.dist-info/METADATA"
    metadata.parent.mkdir()
    metadata.write_text("Name: pysbd\nVersion: 1\n")
    library = project.directory / "src/library.py"
    library.write_text("VERSION = '1'\n")
    prepend_to_script(
        project,
        "import library, pathlib\nprint(library.VERSION)\n"
        f"pathlib.Path({str(metadata)!r}).write_text('Name: pysbd\\nVersion: 22\\n')\n"
        f"pathlib.Path({str(library)!r}).write_text('VERSION = 22')",
    )
    names = ["demo_cola", "demo_units"]
    project.run("snakemake", *(f"results/demo/sources/{name}" for name in names), "--cores=1")
    results = project.directory / "results/demo"
    records = [json.loads((results / f"provenance/sources/{name}.json").read_text()) for name in names]
    recorded = [record["environment"]["packages"]["pysbd"] for record in records]
    assert [(results / f"logs/sources/{name}.log").read_text().strip() for name in names] == recorded
    assert sorted(recorded) == ["1", "22"]
