"""The software and the machine on which a job runs."""

import os
import platform
import resource
import shutil
import subprocess
import sys
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from argframe.locations import ROOT
from argframe.provenance.record import Environment, Execution
from argframe.version import __version__

# The libraries whose version can change a result.
PACKAGES = (
    "accelerate",
    "bert-score",
    "charset-normalizer",
    "datasets",
    "lemminflect",
    "markdown-it-py",
    "nltk",
    "nrclex",
    "numpy",
    "pandas",
    "peft",
    "pot",
    "py3langid",
    "pydantic",
    "pyromark",
    "pysbd",
    "rapidfuzz",
    "rouge-score",
    "scikit-learn",
    "scipy",
    "sentence-transformers",
    "simplemma",
    "snakemake",
    "tokenizers",
    "torch",
    "transformers",
)
RUSAGE_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def describe_environment() -> Environment:
    commit = _run_git("rev-parse", "HEAD")
    return Environment(
        commit=commit,
        dirty=bool(_run_git("status", "--porcelain")) if commit else None,
        packages={"python": platform.python_version(), "argframe": __version__} | get_package_versions(),
    )


def get_package_versions() -> dict[str, str]:
    """Return the installed versions, which can differ from the imported ones."""
    return {name: version(name) for name in PACKAGES}


def describe_execution(
    started: datetime, threads: int, processes: int, settings: Mapping[str, Any]
) -> Execution:
    peak_memory = max(
        resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    device, precision = "cpu", None
    # Importing torch takes seconds, and a job that has not done so ran on the CPU.
    if "torch" in sys.modules or processes > 1:
        from argframe.models.devices import get_device_name, resolve_precision

        device = get_device_name()
        requested_precision = settings.get("inference_precision") or settings.get("precision")
        precision = resolve_precision(requested_precision) if requested_precision else None
    return Execution(
        started=started,
        seconds=round((datetime.now(UTC) - started).total_seconds(), 2),
        peak_memory_mb=peak_memory // RUSAGE_UNITS_PER_MB,
        device=device,
        precision=precision,
        threads=threads,
        processes=processes,
        slurm_job_id=os.environ.get("SLURM_JOB_ID"),
    )


def _run_git(*arguments: str) -> str | None:
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        return None
    command = ["git", "--no-optional-locks", "-C", str(ROOT), *arguments]
    process = subprocess.run(command, capture_output=True, text=True)
    return process.stdout.strip() if process.returncode == 0 else None
