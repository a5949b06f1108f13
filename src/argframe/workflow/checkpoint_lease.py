"""Give a job exclusive use of its checkpoints, on any file system.

Two jobs can have the same key, for example if a job outlives a killed Snakemake process and is submitted
again. flock cannot exclude the duplicate: some cluster file systems lack it, and on others it applies within
one node only.
"""

import logging
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import LeaseCompromise, SoftFileLease

from argframe.workflow.failures import CAUSE_PREFIX

LEASE_SECONDS = 120.0
"""The timeout for a holder on another node that has stopped renewing. NFS caches mtimes for 60 s."""
HEARTBEATS_PER_LEASE = 6

logger = logging.getLogger(__name__)


@contextmanager
def lease_checkpoints(parent_directory: Path, key: str) -> Iterator[Path]:
    """Acquire the lease on `key` and yield its checkpoint directory, which is deleted only on success."""
    lease_file = parent_directory / f"{key}.lease"
    if lease_file.exists():
        logger.info("waiting until %s is released, or not renewed for %d s", lease_file, LEASE_SECONDS)
    with SoftFileLease(
        lease_file,
        lease_duration=LEASE_SECONDS,
        heartbeat_interval=LEASE_SECONDS / HEARTBEATS_PER_LEASE,
        on_compromise=_exit_process,
    ):
        directory = _take_over_directory(parent_directory, key)
        yield directory
        shutil.rmtree(directory, ignore_errors=True)


def _take_over_directory(parent_directory: Path, key: str) -> Path:
    """Rename the latest directory of `key`, so that a suspended holder cannot write to it after resuming."""
    directory = parent_directory / f"{key}-{uuid.uuid4().hex}"
    previous_directories = sorted(parent_directory.glob(f"{key}-*"), key=lambda path: path.stat().st_mtime)
    if previous_directories:
        previous_directories.pop().rename(directory)
    for outdated_directory in previous_directories:
        shutil.rmtree(outdated_directory, ignore_errors=True)
    return directory


def _exit_process(compromise: LeaseCompromise) -> None:
    """Runs in the heartbeat thread, whose exceptions would not propagate to the job."""
    try:
        message = (
            f"The lease {compromise.lock_file} was lost ({compromise.reason}); a duplicate job may hold it."
        )
        print(f"\n{CAUSE_PREFIX}{message}", file=sys.stderr)
    finally:
        os._exit(1)
