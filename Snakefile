# Framed conclusions and argument reframing, from the sources to a report.

import gc
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27.2")

# Snakemake's modules live until exit, and every full garbage collection would traverse them again.
gc.freeze()

if Path("config.yaml").exists():

    configfile: "config.yaml"


# Priorities: 4 and 3 for fetching and reading, so that bad input fails first; 2 for training; 1 for other
# long jobs. A job upstream of a long job has that job's priority. Short jobs have priority 0, and use the
# cores that the last long jobs leave idle.
include: "rules/common.smk"
include: "rules/hooks.smk"
include: "rules/systems.smk"
include: "rules/fetch.smk"
include: "rules/frames.smk"
include: "rules/classifiers.smk"
include: "rules/generation.smk"
include: "rules/reranking.smk"
include: "rules/best_conclusions.smk"
include: "rules/pairs.smk"
include: "rules/reframing.smk"
include: "rules/reframing_baselines.smk"
include: "rules/best_reframing.smk"
include: "rules/adapters.smk"
include: "rules/study.smk"
include: "rules/judge.smk"
include: "rules/steering.smk"
include: "rules/ablation.smk"
include: "rules/validation.smk"
include: "rules/report.smk"
include: "rules/sweep.smk"


onstart:
    prepare_run()
    enable_reuse()
    snakemake_internals.lift_default_rate_limit(workflow)
    guard_status_checks(workflow)


onerror:
    explain_failures()


rule report:
    default_target: not COMBINATIONS
    input:
        rules.write_page.output,
    localrule: True


rule sweep:
    default_target: bool(COMBINATIONS)
    input:
        rules.tabulate_sweep.output,
        select_sweep_files(artifacts.PAGE),
    localrule: True


rule conclusions:
    input:
        rules.tabulate_conclusions.output,
        rules.tabulate_seeds.output if CONFIG.seeds else [],
        get_inputs(map(artifacts.CLASSIFIER_RESULT, SCORERS)),
    localrule: True


rule reframing:
    input:
        rules.tabulate_reframing.output,
        FINDER_RESULT,
        get_inputs(map(artifacts.CLASSIFIER_RESULT, PREMISE_FILTER)),
    localrule: True


rule validation:
    input:
        rules.tabulate_validation.output,
    localrule: True


rule adapters:
    input:
        get_inputs(map(artifacts.ADAPTER, artifacts.ADAPTED_MODELS)),
    localrule: True


rule ablation:
    input:
        rules.tabulate_ablation.output,
    localrule: True


rule external:
    input:
        rules.tabulate_external.output,
    localrule: True


rule study:
    input:
        rules.write_packets.output,
        rules.tabulate_study.output if CONFIG.data.ratings else [],
    localrule: True


rule fetch:
    input:
        [get_input(artifacts.SOURCE(name)) for name in SOURCES],
        [get_input(artifacts.BASE_MODEL(role)) for role in CONFIG.base_models],
    localrule: True
