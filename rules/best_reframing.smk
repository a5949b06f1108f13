# The detector and the verifier of the reframing system `best`.


rule split_bias_marks:
    """Split BABE's sentences by article."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.bias_marks)),
    output:
        splits=expand(get_output(artifacts.BIAS_MARKS), split=LABEL_SPLITS),
        row_counts_file=get_row_counts("reframing/bias_marks"),
    log:
        get_log(artifacts.BIAS_MARKS("train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("split_bias_marks"),
    shell:
        RUN_JOB


rule split_substitutes:
    """Split SWORDS by target, and inflect the substitutes."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.substitutes)),
    output:
        splits=expand(get_output(artifacts.SUBSTITUTES), split=LABEL_SPLITS),
    log:
        get_log(artifacts.SUBSTITUTES("train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("split_substitutes"),
    shell:
        RUN_JOB


rule build_detector_examples:
    """The experts' marks, and model-written appeals to fear and statements of fact."""
    input:
        train_sentences=get_input(artifacts.BIAS_MARKS("train")),
        dev_sentences=get_input(artifacts.BIAS_MARKS("dev")),
        supplement=get_input(artifacts.SOURCE("marked_sentences")),
    output:
        train=get_output(artifacts.EXAMPLES("detector", "train")),
        dev=get_output(artifacts.EXAMPLES("detector", "dev")),
    log:
        get_log(artifacts.EXAMPLES("detector", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_detector_examples"),
    shell:
        RUN_JOB


rule build_verifier_examples:
    """The raters' votes, and model-written edits of loaded wording."""
    input:
        train_targets=get_input(artifacts.SUBSTITUTES("train")),
        dev_targets=get_input(artifacts.SUBSTITUTES("dev")),
        supplement=get_input(artifacts.SOURCE("labelled_edits")),
    output:
        train=get_output(artifacts.EXAMPLES("edit_verifier", "train")),
        dev=get_output(artifacts.EXAMPLES("edit_verifier", "dev")),
    log:
        get_log(artifacts.EXAMPLES("edit_verifier", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_verifier_examples", "seed"),
    shell:
        RUN_JOB


rule train_detector:
    """Fine-tune a token classifier on the marks."""
    input:
        base=get_input(artifacts.BASE_MODEL("detector")),
        train=rules.build_detector_examples.output.train,
        dev=rules.build_detector_examples.output.dev,
    output:
        model=get_output(artifacts.DETECTOR),
    log:
        get_log(artifacts.DETECTOR),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("classifier_training")
    resources:
        **get_resources("classifier_training"),
    params:
        **describe_job("train_detector", "seed", "precision", settings="classifiers.detector"),
    shell:
        RUN_JOB
