"""Every failed job shows its cause on the terminal."""

import errno
import resource
import tempfile
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from project import Project
from safetensors.torch import save_file

from argframe.errors import InputError
from argframe.models.checkpoints import Checkpoints
from argframe.workflow.failures import Failure, describe_exception, log_failure, read_failures

FETCH = ["snakemake", "results/demo/sources/demo_cola", "--cores=1"]
LOG = "results/demo/logs/sources/demo_cola.log"


@contextmanager
def limit_file_size(byte_count):
    """Writes beyond the limit fail as on a full disk, with EFBIG in place of ENOSPC."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def run_failing_script(directory, code):
    project = Project.create(directory, {"preset": "demo"})
    project.prepend_code("workflow/scripts/fetch_source.py", code)
    return project.run(*FETCH, status=1).splitlines()


def test_a_failed_checkpoint_names_the_disk_error_and_keeps_the_previous_one(tmp_path):
    checkpoints = Checkpoints(tmp_path, 0)
    checkpoints.save_state({"step": 1})

    with pytest.raises((RuntimeError, OSError)) as failure, limit_file_size(100_000):
        checkpoints.save_state({"weights": torch.zeros(100_000)})

    assert "File too large" in describe_exception(failure.value)
    assert [file.name for file in tmp_path.iterdir()] == ["latest.pt"]
    assert checkpoints.load_state() == {"step": 1}


def test_failed_safetensors_name_the_disk_error(tmp_path):
    with pytest.raises(Exception, match="serializing") as failure, limit_file_size(100_000):
        save_file({"weights": torch.zeros(100_000)}, tmp_path / "model.safetensors")

    assert "File too large" in describe_exception(failure.value)


def test_an_unexpected_exception_reaches_the_terminal_with_its_cause(tmp_path):
    output = run_failing_script(tmp_path, "raise RuntimeError('no pos') from OSError(122, 'Over quota')")

    cause = "RuntimeError: no pos, caused by OSError: [Errno 122] Over quota"
    assert f"argframe: The job of {LOG} failed: {cause}" in output


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has /dev/full.")
def test_a_job_whose_log_is_on_a_full_disk_reports_it_on_the_terminal(tmp_path):
    code = "import os, sys\nos.dup2(os.open('/dev/full', os.O_WRONLY), sys.stderr.fileno())\nprint('step 1')"

    assert f"argframe: Cannot write {LOG}: No space left on device." in run_failing_script(tmp_path, code)


def test_a_cluster_job_that_could_write_no_log_is_diagnosed_from_the_login_node(tmp_path, monkeypatch):
    def exceed_quota(**options):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    monkeypatch.setattr(tempfile, "TemporaryFile", exceed_quota)
    log = tmp_path / "logs/training.log"

    [failure] = read_failures([log], since=0)

    assert failure.message == f"The job of {log} failed: its log cannot be written: Disk quota exceeded."


def test_the_log_of_an_earlier_run_gives_no_cause(tmp_path):
    log = tmp_path / "training.log"
    log.write_text("argframe: an old error\n")

    [failure] = read_failures([log], since=log.stat().st_mtime + 1)

    assert "it logged no cause" in failure.message


@given(st.lists(st.text(st.characters(categories=["L", "N", "P"]), min_size=1), min_size=1))
def test_a_message_of_any_line_count_is_read_back_whole(tmp_path_factory, lines):
    log = tmp_path_factory.mktemp("logs") / "job.log"
    with log.open("w", encoding="utf-8") as file, redirect_stderr(file):
        file.write("an unfinished progress bar")
        log_failure(InputError("\n".join(lines)))

    assert read_failures([log], since=0) == [Failure(" ".join(lines), is_input_error=True)]
