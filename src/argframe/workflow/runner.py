"""Run one job and record it: `python -m argframe.workflow.runner SETTINGS CODE CONTEXT LOG`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from datetime import UTC, datetime
from pathlib import Path

from argframe.errors import MESSAGE_PREFIX
from argframe.library_settings import build_job_environment, keep_freed_memory
from argframe.provenance.code import digest_code_files
from argframe.provenance.environment import describe_environment, describe_execution
from argframe.provenance.model_card import write_model_cards
from argframe.provenance.origins import read_model_origins
from argframe.provenance.record import (
    Code,
    JobRecord,
    delete_job_records,
    hash_artifacts,
    write_job_record,
)
from argframe.workflow.checkpoint_lease import lease_checkpoints
from argframe.workflow.gpu_locks import VISIBLE_GPUS, list_gpus, reserve_gpus
from argframe.workflow.identity import compute_identity
from argframe.workflow.job import Job, JobContext, parse_job
from argframe.workflow.plans import check_plan, discard_plan
from argframe.workflow.script_call import call_script, call_script_in_processes, run_with_logging


def run_job(job: Job) -> None:
    context = job.context
    input_hashes = hash_artifacts(job.inputs)
    identity = compute_identity(job, input_hashes)
    with (
        lease_checkpoints(context.results / ".checkpoints", identity) as checkpoint_directory,
        _acquire_gpus(context),
    ):
        # Acquiring the lease and the GPUs can block for a long time, so the plan is checked afterwards.
        check_plan(job)
        delete_job_records(context.results, job.outputs)
        code = Code(digest=job.code, files=digest_code_files(context.script, job.pipeline_module))
        environment = describe_environment()
        start_time = datetime.now(UTC)
        (call_script if context.processes == 1 else call_script_in_processes)(job, checkpoint_directory)
        record = JobRecord(
            script=context.script,
            wildcards=context.wildcards,
            settings=job.settings,
            seed=job.settings.get(context.arguments.get("seed", "seed")),
            code=code,
            environment=environment,
            execution=describe_execution(start_time, context.threads, context.processes, job.settings),
            models=read_model_origins(job.inputs | job.outputs),
            inputs=input_hashes,
            outputs={},
        )
        write_model_cards(record, job.outputs)
        write_job_record(context.results, record.model_copy(update={"outputs": hash_artifacts(job.outputs)}))
    discard_plan(job)


@contextmanager
def _acquire_gpus(context: JobContext) -> Iterator[None]:
    """Use the scheduler's GPUs or reserve local ones. A job that has any never falls back to the CPU."""
    with ExitStack() as reservation:
        has_gpu = context.uses_gpu and context.scheduled
        if not has_gpu:
            gpus = list_gpus() if context.uses_gpu else []
            lock_directory = context.results.parent / ".gpu_locks"
            reserved_gpus = reservation.enter_context(reserve_gpus(gpus, context.processes, lock_directory))
            os.environ[VISIBLE_GPUS] = ",".join(reserved_gpus)
            has_gpu = bool(reserved_gpus)
        if has_gpu:
            from argframe.models.devices import require_cuda  # Imports torch.

            require_cuda()
        yield


def main(settings: str, code: str, context: str, log: str) -> int:
    job = parse_job(settings, code, context)
    os.environ.update(build_job_environment(online=job.context.script == "fetch_model"))
    keep_freed_memory()
    try:
        with (
            Path(log).open("w", buffering=1, encoding="utf-8") as file,
            redirect_stdout(file),
            redirect_stderr(file),
        ):
            return run_with_logging(lambda: run_job(job))
    except OSError as error:
        print(f"{MESSAGE_PREFIX}Cannot write {log}: {error.strerror}.", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
