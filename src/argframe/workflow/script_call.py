"""Call a rule's script, in this process or in one process per GPU.

A script defines a function `main`. It receives the rule's named inputs, outputs and settings as arguments,
converted to the declared types, and the wildcards and context values that it declares as parameters. If the
rule names a system, the script receives its `pipeline`, which reads the remaining inputs and settings.
"""

import atexit
import gc
import inspect
import logging
import re
import runpy
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_origin

from pydantic import ConfigDict, validate_call

from argframe.errors import InputError
from argframe.library_settings import keep_freed_memory
from argframe.locations import SCRIPTS
from argframe.provenance.origins import read_model_origins
from argframe.systems import create_pipeline
from argframe.workflow.failures import log_failure
from argframe.workflow.job import SYSTEM_SETTING, Job, JobContext


def call_script(job: Job, checkpoint_directory: Path) -> None:
    context = job.context
    script = _load_script(context.script)
    parameters = inspect.signature(script).parameters
    context_values = {
        **context.model_dump(include={"results", "mirror", "paths", "local_models"}),
        **context.wildcards,
        "checkpoints": {"directory": checkpoint_directory, "every_seconds": context.checkpoint_seconds},
        "tracker": context.tracker and {"name": context.tracker, "run_directory": context.results},
    }
    arguments: dict[str, Any] = {name: value for name, value in context_values.items() if name in parameters}
    for name, paths in (context.inputs | context.outputs).items():
        is_list = name in parameters and get_origin(parameters[name].annotation) in (list, Sequence)
        arguments[name] = paths if is_list else paths[0]
    arguments |= {name: job.settings[key] for name, key in context.arguments.items()}
    if system := job.settings.get(SYSTEM_SETTING):
        arguments = {name: value for name, value in arguments.items() if name in parameters}
        arguments["pipeline"] = create_pipeline(
            system["pipeline"], system["name"], system["options"], job, checkpoint_directory
        )
    try:
        validate_call(config=ConfigDict(arbitrary_types_allowed=True))(script)(**arguments)
    except InputError as error:
        raise InputError(_prefix_base_model(_substitute_original_paths(str(error), context), job)) from error


def call_script_in_processes(job: Job, checkpoint_directory: Path) -> None:
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    worker = ["-m", __name__, job.model_dump_json(), str(checkpoint_directory)]
    command = [*launcher, f"--nproc-per-node={job.context.processes}", *worker]
    if subprocess.run(command, stdout=sys.stdout, stderr=sys.stderr).returncode:
        raise ChildProcessError(f"One of the job's {job.context.processes} processes failed.")


def run_with_logging(function: Callable[[], None]) -> int:
    """Call `function` with progress and errors on stderr, and return the exit status."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("argframe").setLevel(logging.INFO)
    _redirect_loggers_to_stderr()
    try:
        function()
    except Exception as error:
        return log_failure(error)
    return 0


def _prefix_base_model(message: str, job: Job) -> str:
    """Start a message about a base model's directory with the config key and the model's name."""
    for artifact, origin in read_model_origins(job.inputs).items():
        directory = job.inputs[artifact]
        if re.search(rf"{re.escape(str(directory))}(?!\w)", message):
            return f"models.{directory.name} ({origin.name}): {message}"
    return message


def _substitute_original_paths(message: str, context: JobContext) -> str:
    """Replace the run's copy of a user's file in `message` by the original, which the user must correct."""
    for name, original_path in context.paths.items():
        copy_directory = context.results / "sources" / name
        copied_files = [copy_directory / original_path.name] if original_path.is_file() else []
        for path in [*copied_files, copy_directory]:
            message = str(original_path).join(re.split(rf"{re.escape(str(path))}(?!\w)", message))
    return message


def _redirect_loggers_to_stderr() -> None:
    """A handler that was created in the warm server still writes to the server's stderr."""
    for name in list(logging.root.manager.loggerDict):
        for handler in logging.getLogger(name).handlers:
            if isinstance(handler, logging.StreamHandler) and handler.stream is sys.__stderr__:
                handler.setStream(sys.stderr)


def _load_script(script: str) -> Any:
    # Garbage collection during the imports takes a third of a job's startup time, and frees nothing.
    gc.disable()
    main = runpy.run_path(str(SCRIPTS / f"{script}.py"))["main"]
    gc.freeze()
    gc.enable()
    atexit.register(gc.unfreeze)  # Extension modules report frozen objects as leaks on stderr.
    return main


def _run_worker(job: str, checkpoint_directory: str) -> None:
    import torch
    from accelerate import PartialState

    keep_freed_memory()
    # Joins the process group, and sets this process's default GPU before any tensor is created.
    state = PartialState(cpu=not torch.cuda.is_available())
    call_script(Job.model_validate_json(job), Path(checkpoint_directory))
    state.destroy_process_group()


if __name__ == "__main__":
    sys.exit(run_with_logging(lambda: _run_worker(*sys.argv[1:])))
