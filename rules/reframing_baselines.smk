# The systems that run in one job, such as LEXREP, GST and external ones, and GST's training.


rule run_reframing_system:
    """Run a system that is not staged and loads a model."""
    input:
        inputs=get_input(artifacts.REFRAMING_INPUTS),
        dependencies=get_dependencies(select_reframing_spec("{system}")),
    output:
        reframings=get_output(artifacts.REFRAMINGS),
        row_counts_file=get_row_counts("reframing/{system}/{task}"),
    log:
        get_log(artifacts.REFRAMINGS),
    wildcard_constraints:
        system=match_generic_systems(REFRAMING_SPECS_BY_NAME, loads_models=True),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("run_reframing_system", system=select_reframing_spec("{system}")),
    shell:
        RUN_JOB


rule run_local_reframing_system:
    """Run a system that is not staged and loads no model: a baseline, or outputs from a file."""
    input:
        inputs=get_input(artifacts.REFRAMING_INPUTS),
        dependencies=get_dependencies(select_reframing_spec("{system}")),
    output:
        reframings=get_output(artifacts.REFRAMINGS),
        row_counts_file=get_row_counts("reframing/{system}/{task}"),
    log:
        get_log(artifacts.REFRAMINGS),
    wildcard_constraints:
        system=match_generic_systems(REFRAMING_SPECS_BY_NAME, loads_models=False),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("run_reframing_system", system=select_reframing_spec("{system}")),
    shell:
        RUN_JOB


rule build_gst_examples:
    """The premises that have the target emotion, as attributes and content."""
    input:
        train_pairs=rules.split_pairs.output.train,
        dev_pairs=rules.split_pairs.output.dev,
        lexicon=rules.read_lexicon.output.lexicon,
    output:
        train=get_output(artifacts.EXAMPLES("gst", "train")),
        dev=get_output(artifacts.EXAMPLES("gst", "dev")),
        row_counts_file=get_row_counts("reframing/gst_examples"),
    log:
        get_log(artifacts.EXAMPLES("gst", "train")),
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_gst_examples", "emotion"),
    shell:
        RUN_JOB


rule train_gst:
    """Fine-tune GST's language model."""
    input:
        base=get_input(artifacts.BASE_MODEL("gst")),
        train=rules.build_gst_examples.output.train,
        dev=rules.build_gst_examples.output.dev,
    output:
        model=get_output(artifacts.GST_MODEL),
    log:
        get_log(artifacts.GST_MODEL),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("classifier_training")
    resources:
        **get_resources("classifier_training"),
    params:
        **describe_job(
            "train_gst",
            "seed",
            "precision",
            noise="gst.attributes",
            max_examples="gst.max_examples",
            training="gst.training",
        ),
    shell:
        RUN_JOB
