# The adapters that ship with argframe.


rule export_adapter:
    """A trained adapter in the form in which it ships, with its card and provenance record."""
    input:
        model=lambda wildcards: get_input(artifacts.ADAPTED_MODELS[wildcards.role]),
        terms=lambda wildcards: (
            rules.count_best_terms.output.table if wildcards.role == "best_generator" else []
        ),
    output:
        output_directory=get_output(artifacts.ADAPTER),
    log:
        get_log(artifacts.ADAPTER),
    wildcard_constraints:
        role=build_alternation(artifacts.ADAPTED_MODELS),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("export_adapter"),
    shell:
        RUN_JOB
