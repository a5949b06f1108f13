"""A fork server that imports each library once per run, and forks every local single-threaded job.

Importing PyTorch, transformers and scikit-learn takes longer than most jobs of a small run. Each job still
runs in a separate process, which loads its script.
"""

import atexit
import gc
import json
import os
import pkgutil
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from tqdm import tqdm

from argframe.library_settings import (
    HEAP_COALESCING,
    NO_BACKGROUND_THREADS,
    ONE_CPU_THREAD,
    build_job_environment,
)
from argframe.locations import PACKAGE
from argframe.provenance.code import list_library_imports
from argframe.provenance.environment import get_package_versions
from argframe.workflow import runner
from argframe.workflow.job import Job
from argframe.workflow.warm_start import DECLINED, SERVER_ADDRESS


def start_server(jobs: Iterable[Job]) -> None:
    """Start a server for `jobs`, which runs until this process exits."""
    if sys.platform != "linux":  # Elsewhere, the libraries are not safe to fork.
        return
    libraries_by_script: dict[str, list[str]] = defaultdict(list)
    for script, pipeline_module in {(job.context.script, job.pipeline_module) for job in jobs}:
        libraries_by_script[script] += list_library_imports(script, pipeline_module)
    # The directory has mode 0700, so only this user can connect to the socket.
    directory = tempfile.TemporaryDirectory(prefix="argframe-")
    atexit.register(directory.cleanup)
    address = f"{directory.name}/jobs"
    environment = (
        HEAP_COALESCING | build_job_environment(online=False) | ONE_CPU_THREAD | NO_BACKGROUND_THREADS
    )
    # If the socket cannot be created, jobs start without the server, which is only slower.
    with suppress(OSError), socket.create_server(address, family=socket.AF_UNIX) as listener:
        server = subprocess.Popen(
            [sys.executable, "-m", __name__, str(listener.fileno())],
            env=environment | {"PYTHONPATH": str(PACKAGE.parent)},
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            text=True,
        )
        atexit.register(server.kill)
        print(json.dumps(libraries_by_script), file=server.stdin, flush=True)
        os.environ[SERVER_ADDRESS] = address


def _serve_requests(listener: socket.socket, libraries_by_script: Mapping[str, Sequence[str]]) -> None:
    """Serve until stdin closes, which also happens if the workflow is killed."""
    gc.disable()
    # tqdm's default lock is a named semaphore, which a forked job would leak when it exits.
    tqdm.set_lock(threading.RLock())
    versions_at_start = get_package_versions()
    child_pids: list[int] = []
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        client, _ = listener.accept()
        with client, client.makefile() as stream:
            if not (line := stream.readline()).endswith("\n"):  # The client was killed meanwhile.
                continue
            # After an upgrade, a fork would run the imported version and record the installed one.
            if get_package_versions() != versions_at_start:
                client.sendall(DECLINED)
                continue
            request = json.loads(line)
            for name in libraries_by_script.get(request["script"], ()):
                with suppress(Exception):  # The job raises the same error, and logs it.
                    pkgutil.resolve_name(name)
            if not (child_pid := os.fork()):
                listener.close()
                _run_forked_job(client, request)
        child_pids = [pid for pid in [*child_pids, child_pid] if not os.waitpid(pid, os.WNOHANG)[0]]


def _run_forked_job(client: socket.socket, request: Mapping[str, Any]) -> NoReturn:
    status = 1
    try:
        threading.Thread(target=_exit_on_disconnect, args=[client], daemon=True).start()
        os.environ.update(request["environment"])
        tempfile.tempdir = None  # The job may set a different TMPDIR.
        status = runner.main(*request["arguments"])
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            client.sendall(bytes([status]))
        os._exit(status)


def _exit_on_disconnect(client: socket.socket) -> None:
    """To stop a job, Snakemake kills the client."""
    with suppress(OSError):
        client.recv(1)
    os._exit(1)


if __name__ == "__main__":
    with socket.socket(fileno=int(sys.argv[1])) as _listener, suppress(KeyboardInterrupt):
        _serve_requests(_listener, json.loads(input()))
        shutil.rmtree(Path(_listener.getsockname()).parent)
