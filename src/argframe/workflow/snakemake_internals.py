"""The use of Snakemake's internals, except for cluster jobs, which is in `slurm_internals`.

Each `workflow` parameter is the object of that name in the Snakefile.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import snakemake.jobs
import yaml
from snakemake.logging import logger
from snakemake.persistence import ParamsChange

from argframe.provenance.hashes import hash_file
from argframe.provenance.record import get_record_path
from argframe.workflow.job import Job, parse_job
from argframe.workflow.staleness import StalenessChecker

DEFAULT_RATE_LIMIT = (100, 1)
"""Snakemake's default: the maximum number of job starts, and the time span in seconds."""


def read_name_as_typed(workflow: Any, parsed_name: object) -> object:
    """Return the run name as a string. Snakemake and YAML parse 2024_01 or 1.10 as a number."""
    if not isinstance(parsed_name, int | float):
        return parsed_name
    settings = workflow.config_settings
    # In increasing precedence. `workflow.configfiles` lists config.yaml after the command line's files.
    files = [*workflow.configfiles, *settings.configfiles]
    layers = [yaml.load(Path(file).read_bytes(), yaml.BaseLoader) for file in files]
    layers.append(dict(argument.split("=", 1) for argument in settings.config_args or ()))
    return next((layer["name"] for layer in reversed(layers) if "name" in layer), parsed_name)


def list_jobs(workflow: Any, *, pending: bool) -> list[Job]:
    """Return the DAG's jobs that Snakemake will run if `pending`, and otherwise those that it will skip."""
    return [_convert_job(job) for job in _list_shell_jobs(workflow) if workflow.dag.needrun(job) == pending]


def list_forced_jobs(workflow: Any) -> list[Job]:
    forced_jobs = (job for job in _list_shell_jobs(workflow) if workflow.dag.reason(job).forced)
    return [] if workflow.touch else list(map(_convert_job, forced_jobs))


def wrap_dag_building(workflow: Any, wrapper: Callable[[Callable[[], None]], None]) -> None:
    """Have `wrapper` build the DAG. Unlike `onstart`, it also runs if no job is pending."""
    build_dag = workflow._build_dag
    workflow._build_dag = lambda: wrapper(build_dag)


def is_executing(workflow: Any) -> bool:
    """False for a dry run, and for such commands as --dag and --unlock."""
    return workflow.executor_plugin is not None and not (workflow.dryrun or workflow.touch)


def decide_reruns_by_records(workflow: Any) -> None:
    """Make Snakemake's rerun checks read the provenance records instead of `.snakemake/`."""
    checker, convert_job, hash_once = StalenessChecker(), cache(_convert_job), cache(hash_file)

    def find_param_changes(job: Any, file: Any = None) -> ParamsChange:
        changes = checker.find_job_changes(convert_job(job)) if job.is_shell else []
        return ParamsChange(only_new=set(changes), files=set(job.output) if changes else set())

    def find_input_changes(job: Any, file: Any = None) -> list[Any]:
        return list(job.output) if job.is_shell and checker.find_input_changes(convert_job(job)) else []

    def get_input_checksums(job: Any, input_file: str) -> set[str]:
        """Called for an input newer than the output. Returning its current checksum means unchanged."""
        converted_job, path = convert_job(job), Path(input_file)
        # A directory is represented by its provenance record, which is a second input of the job.
        names = (
            name
            for name, artifact in converted_job.inputs.items()
            if path in (artifact, get_record_path(converted_job.context.results, name))
        )
        return {
            f"sha256:{hash_once(path)}" for name in names if checker.is_input_unchanged(converted_job, name)
        }

    persistence = workflow.persistence
    persistence.has_metadata = lambda job: True
    persistence.params_changed = find_param_changes
    persistence.input_changed = find_input_changes
    persistence.input_checksums = lambda job, file: get_input_checksums(job, file) if job.is_shell else set()


def install_reuse_hook(workflow: Any, reuse: Callable[[Job, Path], Path | None]) -> None:
    """Finish a selected job without any executor if `reuse` supplies its outputs from another run."""
    scheduler, submit_jobs = workflow.scheduler, workflow.scheduler.run

    def finish_by_reuse(job: Any) -> bool:
        if not _is_script_job(job):
            return False
        workflow.async_run(job.remove_existing_output())
        Path(job.log[0]).parent.mkdir(parents=True, exist_ok=True)
        if run_directory := reuse(_convert_job(job), Path(job.log[0])):
            logger.info(f"Reused {job.output[0]} from {run_directory}.")
            scheduler.finish_callback(job)
        return bool(run_directory)

    def run_jobs(jobs: list[Any], executor: Any = None) -> None:
        if remaining_jobs := [job for job in jobs if not finish_by_reuse(job)]:
            submit_jobs(remaining_jobs, executor)

    if is_executing(workflow) and not workflow.remote_execution_settings.immediate_submit:
        scheduler.run = run_jobs


def defer_identical_jobs(workflow: Any, identify: Callable[[Job], str]) -> None:
    """Start one job of each identity at a time, so that the others find its result."""
    scheduler, select_jobs = workflow.scheduler, workflow.scheduler.job_selector
    get_identity = cache(lambda job: identify(_convert_job(job)) if _is_script_job(job) else job)

    def select_distinct_jobs(ready_jobs: set[Any]) -> Any:
        running = set(map(get_identity, scheduler.running))
        distinct = {get_identity(job): job for job in ready_jobs if get_identity(job) not in running}
        return select_jobs(set(distinct.values())) if distinct else []

    scheduler.job_selector = select_distinct_jobs


def allow_read_only_outputs() -> None:
    """Snakemake would refuse to rebuild a reused result, which is read-only. Only its link is deleted."""

    async def skip_check(job: Any) -> None:
        pass

    snakemake.jobs.Job.check_protected_output = skip_check


def extend_forced_rules(workflow: Any, prefixes: Sequence[str]) -> None:
    """Make `--forcerun RULE` apply to each copy of the rule, whose name has one of `prefixes`."""
    dag, targets = workflow.dag, workflow.dag_settings.targets
    # Snakemake makes a forced rule a target, which would build it in the base run too.
    dag.targetrules -= {rule for rule in dag.forcerules if not (rule.norun or rule.name in targets)}
    copies = {prefix + rule.name for prefix in prefixes for rule in dag.forcerules}
    dag.forcerules |= {rule for rule in workflow.rules if rule.name in copies}


def is_imported_as_module(workflow: Any) -> bool:
    return not workflow.modifier.is_main_snakefile()


def lift_default_rate_limit(workflow: Any) -> None:
    """Under any limit, each finished job leaves a timer that polls for the rest of the run."""
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == DEFAULT_RATE_LIMIT:
        workflow.scheduler.job_rate_limiter = None


def _list_shell_jobs(workflow: Any) -> Iterator[Any]:
    """In topological order. A target such as `report` has no script."""
    return (job for layer in workflow.dag.toposorted() for job in layer if job.is_shell)


def _is_script_job(job: Any) -> bool:
    """False for a group of jobs, and for a target such as `report`."""
    return not job.is_group() and bool(job.is_shell)


def _convert_job(job: Any) -> Job:
    return parse_job(job.params.settings, job.params.code, job.params.context)
