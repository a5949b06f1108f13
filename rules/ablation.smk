# The contribution of each component of `best`, and the variance of the scores over training seeds.


rule ablate_conclusions:
    """Select the candidate that `best` would select without its later steps."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        candidates=get_input(artifacts.CANDIDATES(CONSENSUS, "drawn")),
    output:
        conclusions=get_output(artifacts.CONCLUSIONS),
    log:
        get_log(artifacts.CONCLUSIONS),
    wildcard_constraints:
        system=build_alternation(conclusion_systems.ABLATIONS),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("ablate_conclusions"),
    shell:
        RUN_JOB


rule tabulate_ablation:
    """The scores of the ablations of both tasks, from the simplest system to `best`."""
    input:
        conclusions=expand(
            get_input(artifacts.CONCLUSION_METRICS("test")),
            system=[*conclusion_systems.ABLATIONS, CONSENSUS],
        ),
        reframings=expand(
            get_input(artifacts.REFRAMING_METRICS),
            task=CONFIG.tasks,
            group=[reframing_systems.ABLATION_GROUP, SUBSTITUTION],
        ),
    output:
        scores=get_output(artifacts.TABLE("ablation")),
    log:
        get_log(artifacts.TABLE("ablation")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_ablation", "resamples", "seed"),
    shell:
        RUN_JOB


rule tabulate_seeds:
    """Each trained system's mean and spread over the seeds."""
    input:
        measured=expand(
            get_input(artifacts.CONCLUSION_METRICS("test")), system=[spec.name for spec in REPEATED_SPECS]
        ),
    output:
        table=get_output(artifacts.TABLE("seeds")),
    log:
        get_log(artifacts.TABLE("seeds")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_seeds"),
    shell:
        RUN_JOB
