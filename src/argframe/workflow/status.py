"""The command `argframe status`: the stale results, grouped by reason."""

import re
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from argframe.errors import MESSAGE_PREFIX, InputError
from argframe.workflow.job import Job, parse_job
from argframe.workflow.model_cache import RESTORE_NOTICE
from argframe.workflow.project import SNAKEMAKE
from argframe.workflow.reuse import REUSE_NOTICE
from argframe.workflow.staleness import StalenessChecker

RUNNER_CALL = " -m argframe.workflow.warm_start "
NOTICE_LINE = re.compile(rf"Note: (\S+): ({re.escape(RESTORE_NOTICE)}|{REUSE_NOTICE} .+)")
INPUT_PENDING = "an input will be rebuilt"


def format_status(arguments: Sequence[str]) -> Iterator[str]:
    stale_results = find_stale_results(arguments)
    for reason in sorted(stale_results, key=lambda reason: reason == INPUT_PENDING):
        yield reason
        yield from (f"  {path}" for path in stale_results[reason])
    if not stale_results:
        yield "Everything is up to date."


def find_stale_results(arguments: Sequence[str]) -> dict[str, list[Path]]:
    """Return the first output of each stale job, by reason. `arguments` are passed to Snakemake."""
    dry_run_lines = _capture_dry_run(arguments)
    jobs = [_parse_command(line) for line in dry_run_lines if RUNNER_CALL in line]
    pending_outputs = {path for job in jobs for path in job.outputs.values()}
    checker, stale_results = StalenessChecker(), defaultdict(list)
    notices = {Path(match[1]): match[2] for match in map(NOTICE_LINE.fullmatch, dry_run_lines) if match}
    for path, notice in notices.items():
        stale_results[notice].append(path)
    for job in jobs:
        if (output := job.first_output_path) not in notices:
            reasons = checker.find_job_changes(job) or _explain_rerun(job, checker, pending_outputs)
            stale_results["; ".join(reasons)].append(output)
    return stale_results


def _capture_dry_run(arguments: Sequence[str]) -> list[str]:
    command = [*SNAKEMAKE, "--dry-run", "--printshellcmds", "--rerun-incomplete", "--nocolor", *arguments]
    process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if process.returncode:
        raise InputError(process.stdout.strip().removeprefix(MESSAGE_PREFIX))
    return process.stdout.split("\n")


def _parse_command(command: str) -> Job:
    """Reconstruct a job from the arguments in its shell command."""
    settings, code, context, _ = shlex.split(command.partition(RUNNER_CALL)[2])
    return parse_job(settings, code, context)


def _explain_rerun(job: Job, checker: StalenessChecker, pending_outputs: set[Path]) -> list[str]:
    if not (record := checker.find_record(job)):
        return ["not built yet"]
    if not all(path.exists() for path in job.outputs.values()):
        return ["an output is missing"]
    if pending_outputs.intersection(job.inputs.values()) and record.inputs.keys() == job.inputs.keys():
        return [INPUT_PENDING]
    return checker.find_input_changes(job) or ["its job was interrupted, or is forced"]
