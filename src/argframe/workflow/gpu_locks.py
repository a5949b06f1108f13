"""Share a machine's GPUs among local jobs, which Snakemake would otherwise all start on the first one."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from argframe.errors import InputError

VISIBLE_GPUS = "CUDA_VISIBLE_DEVICES"
DEVICE_DIRECTORY = Path("/dev")
POLL_INTERVAL_SECONDS = 1


def list_gpus() -> list[str]:
    """Return the IDs of the visible GPUs. Raise InputError if the NVIDIA driver does not respond."""
    if VISIBLE_GPUS in os.environ:
        return [gpu for gpu in os.environ[VISIBLE_GPUS].split(",") if gpu not in ("", "-1")]
    if not shutil.which("nvidia-smi"):
        return [str(index) for index, _ in enumerate(DEVICE_DIRECTORY.glob("nvidia[0-9]*"))]
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    result = subprocess.run(query, capture_output=True, text=True)
    if result.returncode:
        output = " ".join(f"{result.stdout} {result.stderr}".split())
        raise InputError(
            f"The NVIDIA driver does not work: nvidia-smi exited with status {result.returncode} ({output}). "
            f"Repair the driver, or set {VISIBLE_GPUS} to an empty string to run on the CPU."
        )
    return result.stdout.split()


@contextmanager
def reserve_gpus(gpus: Sequence[str], count: int, lock_directory: Path) -> Iterator[list[str]]:
    """Wait until `count` of the `gpus` are free at once, and lock them. Yield [] if `gpus` is empty."""
    if 0 < len(gpus) < count:
        raise InputError(f"config: gpus is {count}, but this machine has {len(gpus)}. Lower it.")
    # Without flock, a lock is a marker file, and only its own host can tell that the holder has died.
    host_directory = lock_directory / socket.gethostname()
    while True:
        with ExitStack() as locks:
            reserved_gpus: list[str] = []
            for gpu in gpus:
                if len(reserved_gpus) < count:
                    with suppress(Timeout):
                        locks.enter_context(FileLock(host_directory / f"{gpu}.lock", blocking=False))
                        reserved_gpus.append(gpu)
            if len(reserved_gpus) == count or not gpus:
                yield reserved_gpus
                return
        time.sleep(POLL_INTERVAL_SECONDS)
