# The validated config, and the functions with which every rule describes its job.

import re
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

from argframe import artifacts
from argframe.cli.screen import print_message
from argframe.config import load_config
from argframe.errors import BAD_INPUT, InputError
from argframe.locations import PACKAGE
from argframe.provenance.code import DigestCache
from argframe.provenance.record import RECORDS
from argframe.workflow import snakemake_internals
from argframe.workflow.job import JobContext
from argframe.workflow.job_settings import find_local_models, serialize_settings
from argframe.workflow.run_config import resolve_config
from argframe.workflow.slurm_internals import get_gpu_resources
from argframe.workflow.source_table import identify_source
from argframe.workflow.sweeps import describe_runs, expand_sweep


@contextmanager
def exit_on_input_error():
    try:
        yield
    except InputError as error:
        print_message(str(error))
        sys.exit(BAD_INPUT)


with exit_on_input_error():
    if "name" in config:
        config["name"] = snakemake_internals.read_name_as_typed(workflow, config["name"])
    CONFIG = resolve_config(load_config(config))
    COMBINATIONS = expand_sweep(config)
    CONFIG = CONFIG.model_copy(update={"sweep_runs": describe_runs(COMBINATIONS)})
    STUDIED = CONFIG.studied
    SOURCES = {name: identify_source(name, CONFIG.paths.get(name)) for name in CONFIG.sources}

RESULTS = f"results/{CONFIG.name}"
SPLITS = ["train", "dev", "omega", "test"]
LABEL_SPLITS = ["train", "dev", "test"]
TRIAL = "trial" if CONFIG.trial else None
DIGESTS = DigestCache(Path(".snakemake/code_digests"))

ENVIRONMENT = "../envs/argframe.yaml"
USES_CONDA = any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
PYTHON = "python" if USES_CONDA else sys.executable
RUNNER = (
    f"PYTHONPATH={shlex.quote(str(PACKAGE.parent))} {shlex.quote(PYTHON)} -m argframe.workflow.warm_start"
)
RUN_JOB = "{params.runner} {params.settings:q} {params.code:q} {params.context:q} {log:q}"


def describe_job(script, /, *keys, system=None, processes=1, **named_keys):
    """The params of a rule that runs `workflow/scripts/<script>.py`.

    Each key is a dotted config key, which may hold wildcards, or a function of the wildcards that returns
    one, or None to omit the setting. `system` is a function from the wildcards to the spec whose pipeline
    the script gets. The job of a system that is not staged also has the settings of that spec.
    """

    def get_spec(wildcards):
        return system(wildcards) if system else None

    def get_arguments(wildcards):
        spec = get_spec(wildcards)
        unnamed_keys = [*keys, *(spec.settings if spec and not spec.is_staged else ())]
        templates = {key: key for key in unnamed_keys} | named_keys
        resolved = {name: key(wildcards) if callable(key) else key for name, key in templates.items()}
        return {name: key.format(**wildcards) for name, key in resolved.items() if key}

    def get_settings(wildcards):
        # Every record of a trial has the setting `trial`, even if its script does not read it.
        config_keys = filter(None, [*get_arguments(wildcards).values(), TRIAL])
        return serialize_settings(CONFIG, config_keys, get_spec(wildcards))

    def get_digest(wildcards):
        spec = get_spec(wildcards)
        return DIGESTS.get_digest(script, spec and spec.pipeline.partition(":")[0])

    def get_context(wildcards, input, output, threads, resources):
        return JobContext(
            script=script,
            results=RESULTS,
            inputs=group_files(input),
            outputs=group_files(output),
            wildcards=dict(wildcards.items()),
            arguments=get_arguments(wildcards),
            threads=threads,
            processes=processes,
            uses_gpu=bool(resources.get("gpu")),
            scheduled=workflow.remote_exec,
            checkpoint_seconds=CONFIG.checkpoint_seconds,
            tracker=CONFIG.tracker,
            mirror=CONFIG.mirror,
            paths=CONFIG.paths,
            local_models=find_local_models(CONFIG),
        ).model_dump_json()

    return {"settings": get_settings, "code": get_digest, "context": get_context, "runner": RUNNER}


def group_files(files):
    """A job's files by name, without records. An input function that returns no file omits its input."""
    groups = {name: [paths] if isinstance(paths, str) else paths for name, paths in files.items()}
    records = f"{RESULTS}/{RECORDS}/"
    results = {
        name: [str(path) for path in paths if not path.startswith(records)] for name, paths in groups.items()
    }
    return {name: paths for name, paths in results.items() if paths}


def get_input(artifact):
    """Snakemake compares directories only by mtime, so a directory is tracked by the hashes in its record."""
    path = f"{RESULTS}/{artifact}"
    return (
        [ancient(path), f"{RESULTS}/{RECORDS}/{artifact}.json"] if artifacts.is_directory(artifact) else path
    )


def get_inputs(artifact_names):
    # Snakemake's `flatten` would drop the flag `ancient`.
    groups = ([paths] if isinstance(paths, str) else paths for paths in map(get_input, artifact_names))
    return [path for paths in groups for path in paths]


def get_output(artifact):
    path = f"{RESULTS}/{artifact}"
    return (
        [directory(path), f"{RESULTS}/{RECORDS}/{artifact}.json"]
        if artifacts.is_directory(artifact)
        else path
    )


def get_log(artifact):
    return get_output(artifacts.LOG(artifacts.get_stem(artifact)))


def get_row_counts(step):
    return get_output(artifacts.ROW_COUNTS(step))


def get_shard(artifact):
    """One of the shards that the rule `gather` joins into `artifact`."""
    return artifacts.SHARD(artifacts.get_stem(artifact))


def get_threads(kind):
    return getattr(CONFIG.resources, kind).threads


def get_resources(kind, gpu_count=1):
    request = getattr(CONFIG.resources, kind)
    scaled_resources = {
        "mem_mb": lambda wildcards, attempt: max(gpu_count, 1) * request.mem_mb * (attempt + 1) // 2,
        "runtime": lambda wildcards, attempt: request.runtime * attempt,
    }
    return scaled_resources | (get_gpu_resources(workflow, gpu_count) if request.gpu and gpu_count else {})


def build_alternation(names):
    return "|".join(map(re.escape, names)) or "(?!)"
