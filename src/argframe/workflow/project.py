"""Run the workflow in any directory, from the installed package, and rebuild a result of an earlier run."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from argframe.io import report_write_errors
from argframe.locations import ROOT

SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
USER_FILES = ("config.yaml", "slurm/config.yaml")


def write_user_files() -> Iterator[str]:
    """Copy `USER_FILES` to the working directory, except existing ones, and yield a message for each."""
    for path in map(Path, USER_FILES):
        if path.exists():
            yield f"Kept your {path}."
            continue
        with report_write_errors(path):
            path.parent.mkdir(exist_ok=True)
            shutil.copyfile(ROOT / path, path)
        yield f"Wrote {path}."


def exec_snakemake(arguments: Sequence[str]) -> NoReturn:
    """Replace this process, so that Snakemake receives the signals and sets the exit status."""
    os.execv(sys.executable, [*SNAKEMAKE, *arguments])


def save_overrides(overrides: Mapping[str, Any], run_name: str) -> None:
    file = Path(_get_overrides_path(run_name))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(overrides, indent=2, default=str), encoding="utf-8")


def format_rebuild_command(artifacts: list[str], run_name: str) -> str:
    """The command uses the run's last saved overrides, regardless of the current config.yaml."""
    targets = [f"results/{run_name}/{artifact}" for artifact in artifacts]
    settings = ["--configfile", _get_overrides_path(run_name), "--replace-workflow-config"]
    return shlex.join(["argframe", "run", "--cores", "all", *targets, *settings])


def _get_overrides_path(run_name: str) -> str:
    """The file contains the user's paths, so it is outside the run directory, which may be shared."""
    return f"results/.overrides/{run_name}.json"
