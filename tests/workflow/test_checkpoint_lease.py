"""Duplicate jobs and retries on other nodes, on a file system without flock."""

import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from argframe.workflow import checkpoint_lease
from argframe.workflow.checkpoint_lease import lease_checkpoints
from argframe.workflow.gpu_locks import reserve_gpus

LEASE_SECONDS = 2.0
ON_ANOTHER_NODE = """
import errno, fcntl, socket, sys
from pathlib import Path

def fail_flock(*arguments):
    raise OSError(errno.ENOSYS, "Function not implemented")

fcntl.flock = fail_flock
socket.gethostname = lambda: "another-node"
"""
HOLD_CHECKPOINTS = f"""
from argframe.workflow import checkpoint_lease

checkpoint_lease.LEASE_SECONDS = {LEASE_SECONDS}
with checkpoint_lease.lease_checkpoints(Path(sys.argv[1]), "key") as directory:
    directory.mkdir()
    (directory / "latest.pt").write_text("step 40")
    print(directory, flush=True)
    input()
"""
HOLD_GPU = """
from argframe.workflow.gpu_locks import reserve_gpus

with reserve_gpus(["0"], 1, Path(sys.argv[1])):
    print("reserved", flush=True)
    input()
"""


@pytest.fixture
def start_holder(tmp_path, monkeypatch):
    """Start a process on another node that holds a lock until it reads a line. Also return its first line."""
    monkeypatch.setattr(checkpoint_lease, "LEASE_SECONDS", LEASE_SECONDS)
    with ExitStack() as processes:

        def start_process(code):
            command = [sys.executable, "-c", ON_ANOTHER_NODE + code, tmp_path]
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            holder = processes.enter_context(subprocess.Popen(command, text=True, **pipes))
            processes.callback(holder.kill)
            return holder, holder.stdout.readline().strip()

        yield start_process


def test_a_retry_resumes_the_checkpoint_of_a_job_killed_on_another_node(start_holder, tmp_path):
    holder, _ = start_holder(HOLD_CHECKPOINTS)
    holder.kill()
    holder.wait()

    with lease_checkpoints(tmp_path, "key") as directory:
        assert (directory / "latest.pt").read_text() == "step 40"
    assert list(tmp_path.iterdir()) == []


def test_a_duplicate_job_blocks_until_the_holder_exits(start_holder, tmp_path):
    holder, _ = start_holder(HOLD_CHECKPOINTS)
    acquired = threading.Event()

    def run_duplicate_job():
        with lease_checkpoints(tmp_path, "key"):
            acquired.set()

    threading.Thread(target=run_duplicate_job, daemon=True).start()
    assert not acquired.wait(2 * LEASE_SECONDS)
    holder.communicate("\n")
    assert holder.returncode == 0
    assert acquired.wait(60)


def test_a_suspended_holder_cannot_write_the_checkpoint_of_its_successor_and_exits(start_holder, tmp_path):
    holder, holder_directory = start_holder(HOLD_CHECKPOINTS)
    holder.send_signal(signal.SIGSTOP)

    with lease_checkpoints(tmp_path, "key") as directory:
        assert not Path(holder_directory).exists()
        holder.send_signal(signal.SIGCONT)
        assert holder.wait(60) == 1
        assert "was lost" in holder.stderr.read()
        assert (directory / "latest.pt").read_text() == "step 40"


def test_a_gpu_lock_of_another_node_blocks_no_gpu_of_this_one(start_holder, tmp_path, monkeypatch):
    _, reply = start_holder(HOLD_GPU)
    monkeypatch.setattr("argframe.workflow.gpu_locks.time.sleep", lambda _: pytest.fail("The GPU is locked."))

    with reserve_gpus(["0"], 1, tmp_path) as reserved:
        assert (reply, reserved) == ("reserved", ["0"])
    assert len(list(tmp_path.rglob("0.lock"))) == 2
