# The only rules that use the network. They run first, so that a missing input fails before any training.


rule fetch_source:
    """Download or copy one source, and check its hashes."""
    output:
        output_directory=get_output(artifacts.SOURCE),
    log:
        get_log(artifacts.SOURCE),
    wildcard_constraints:
        name=build_alternation(SOURCES),
    priority: 4
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("fetch_source", source="sources.{name}"),
    shell:
        RUN_JOB


rule fetch_model:
    """Download one pretrained model, or link a local one."""
    output:
        output_directory=get_output(artifacts.BASE_MODEL),
    log:
        get_log(artifacts.BASE_MODEL),
    wildcard_constraints:
        role=build_alternation(CONFIG.base_models),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("fetch_model", model="models.{role}"),
    shell:
        RUN_JOB
