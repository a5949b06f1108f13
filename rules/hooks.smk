# Hooks that run when the DAG is built, when the run starts, and when it fails.

import time
from importlib.util import find_spec

from argframe.workflow.failures import read_failures
from argframe.workflow.gpu_locks import list_gpus
from argframe.workflow.identity import compute_identity
from argframe.workflow.job_settings import save_config
from argframe.workflow.model_cache import RESTORE_NOTICE, find_broken_links, restore_base_model
from argframe.workflow.plans import mark_forced_jobs, write_plans
from argframe.workflow.project import save_overrides
from argframe.workflow.reuse import REUSE_NOTICE, hash_inputs, predict_reuse, reuse_result
from argframe.workflow.slurm_internals import get_failed_logs, guard_status_checks
from argframe.workflow.warm_server import start_server

START_TIME = time.time()


def print_note(note):
    print(f"Note: {note}", file=sys.stderr)


def build_dag_from_records(build_dag):
    with exit_on_input_error():
        snakemake_internals.decide_reruns_by_records(workflow)
        if COMBINATIONS:
            snakemake_internals.extend_forced_rules(workflow, RULE_PREFIXES)
        build_dag()
        restore_base_models()
        if workflow.executor_plugin and workflow.dryrun:
            print_predicted_reuse()


def restore_base_models():
    """Repair the broken links of up-to-date base models. A dry run only reports them."""
    finished_jobs = snakemake_internals.list_jobs(workflow, pending=False)
    for job in (job for job in finished_jobs if job.context.script == "fetch_model"):
        [(artifact, model_directory)] = job.outputs.items()
        if find_broken_links(model_directory):
            print_note(f"{model_directory}: {RESTORE_NOTICE}")
            if snakemake_internals.is_executing(workflow):
                restore_base_model(job.context.results, artifact, job.context.local_models)


def print_predicted_reuse():
    """Print the number of reusable jobs, and with --printshellcmds each one, which `status` reads."""
    jobs = snakemake_internals.list_jobs(workflow, pending=True)
    forced = {path for job in snakemake_internals.list_forced_jobs(workflow) for path in job.outputs.values()}
    source_runs = predict_reuse(jobs, forced, is_sweep=bool(COMBINATIONS))
    if workflow.output_settings.printshellcmds:
        for output, run_directory in source_runs.items():
            print_note(f"{output}: {REUSE_NOTICE} {run_directory}")
    if source_runs:
        print_note(
            f"{len(source_runs)} of the {len(jobs)} jobs will reuse a result. `argframe status` lists them."
        )


def prepare_run():
    jobs = snakemake_internals.list_jobs(workflow, pending=True)
    save_run_configs(jobs)
    write_plans(jobs)
    mark_forced_jobs(snakemake_internals.list_forced_jobs(workflow))
    check_tracker_and_gpus(jobs)
    if not USES_CONDA:
        start_server(jobs)


def save_run_configs(jobs):
    # A sweep only writes its table into the base run, whose settings must keep describing its results.
    built_runs = {job.context.results.name for job in jobs if job.context.script != "tabulate_sweep"}
    for overrides, run_config in [(config, CONFIG), *((run.overrides, run.config) for run in COMBINATIONS)]:
        if run_config.name in built_runs:
            save_config(run_config, Path("results", run_config.name, artifacts.SAVED_CONFIG))
            save_overrides(overrides | {"preset": run_config.preset}, run_config.name)


def check_tracker_and_gpus(jobs):
    with exit_on_input_error():
        if CONFIG.tracker and not USES_CONDA and not find_spec(CONFIG.tracker):
            raise InputError(
                f"config: tracker {CONFIG.tracker} is not installed. Run: pip install {CONFIG.tracker}"
            )
        if any(job.context.uses_gpu for job in jobs) and workflow.local_exec and not list_gpus():
            print_note("This machine has no GPU, so the jobs that ask for one run on its CPU.")


def enable_reuse():
    snakemake_internals.install_reuse_hook(workflow, reuse_result)
    if COMBINATIONS:
        snakemake_internals.defer_identical_jobs(
            workflow, lambda job: compute_identity(job, hash_inputs(job, {}))
        )


def explain_failures():
    failures = read_failures(get_failed_logs(workflow), START_TIME)
    for failure in failures:
        print_message(failure.message)
    if any(failure.is_input_error for failure in failures):
        sys.exit(BAD_INPUT)


snakemake_internals.allow_read_only_outputs()
if workflow.is_main_process and not snakemake_internals.is_imported_as_module(workflow):
    run_configs = [combination.config for combination in COMBINATIONS] or [CONFIG]
    for note in dict.fromkeys(note for run_config in run_configs for note in run_config.omission_notes):
        print_note(note)
    snakemake_internals.wrap_dag_building(workflow, build_dag_from_records)
