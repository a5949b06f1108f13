# The classifiers and the regressor: their examples, training and evaluation.


rule build_frame_examples:
    """Human-labelled examples, and weakly labelled training examples if `weak_frame_labels` is set."""
    input:
        train_texts=rules.filter_frames.output.train,
        dev_texts=rules.filter_frames.output.dev,
        test_texts=rules.filter_frames.output.test,
        weakly_labelled=get_input(artifacts.MAPPED_ARGUMENTS("train")) if CONFIG.weak_frame_labels else [],
    output:
        train=get_output(artifacts.EXAMPLES("frame_classifier", "train")),
        dev=get_output(artifacts.EXAMPLES("frame_classifier", "dev")),
        test=get_output(artifacts.EXAMPLES("frame_classifier", "test")),
    log:
        get_log(artifacts.EXAMPLES("frame_classifier", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_frame_examples"),
    shell:
        RUN_JOB


rule build_stance_examples:
    """Premises with supported, unrelated and opposed conclusions."""
    input:
        arguments=expand(get_input(artifacts.ARGUMENTS), split=SPLITS),
    output:
        train=get_output(artifacts.EXAMPLES("stance_classifier", "train")),
        dev=get_output(artifacts.EXAMPLES("stance_classifier", "dev")),
        test=get_output(artifacts.EXAMPLES("stance_classifier", "test")),
        row_counts_file=get_row_counts("stance_examples"),
    log:
        get_log(artifacts.EXAMPLES("stance_classifier", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_stance_examples", "seed"),
    shell:
        RUN_JOB


rule build_relatedness_examples:
    """Conclusions paired with their true frame label, a distant one and a random one."""
    input:
        arguments=expand(get_input(artifacts.ARGUMENTS), split=SPLITS),
        word_vectors=get_input(artifacts.BASE_MODEL("word_vectors")),
    output:
        train=get_output(artifacts.EXAMPLES("frame_regressor", "train")),
        dev=get_output(artifacts.EXAMPLES("frame_regressor", "dev")),
        test=get_output(artifacts.EXAMPLES("frame_regressor", "test")),
        row_counts_file=get_row_counts("relatedness_examples"),
    log:
        get_log(artifacts.EXAMPLES("frame_regressor", "train")),
    priority: 3
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference", gpu_count=0),
    params:
        **describe_job("build_relatedness_examples", "seed"),
    shell:
        RUN_JOB


rule build_cola_examples:
    """Acceptable and unacceptable sentences, for GRUEN."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.cola)),
    output:
        train=get_output(artifacts.EXAMPLES("cola_classifier", "train")),
        dev=get_output(artifacts.EXAMPLES("cola_classifier", "dev")),
        test=get_output(artifacts.EXAMPLES("cola_classifier", "test")),
        row_counts_file=get_row_counts("cola"),
    log:
        get_log(artifacts.EXAMPLES("cola_classifier", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_cola_examples"),
    shell:
        RUN_JOB


rule train_classifier:
    """Fine-tune one classifier or regressor."""
    input:
        base=get_input(artifacts.BASE_MODEL("{classifier}")),
        train=get_input(artifacts.EXAMPLES(split="train")),
        dev=get_input(artifacts.EXAMPLES(split="dev")),
    output:
        model=get_output(artifacts.CLASSIFIER),
    log:
        get_log(artifacts.CLASSIFIER),
    wildcard_constraints:
        classifier=build_alternation(name for name, _ in CONFIG.classifiers if name != "detector"),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("classifier_training")
    resources:
        **get_resources("classifier_training"),
    params:
        **describe_job("train_classifier", "seed", "precision", settings="classifiers.{classifier}"),
    shell:
        RUN_JOB


rule evaluate_classifier:
    """The accuracy of a classifier, or the mean absolute error of a regressor, on held-out examples."""
    input:
        model=get_input(artifacts.CLASSIFIER),
        test=get_input(artifacts.EXAMPLES(split="test")),
    output:
        result=get_output(artifacts.CLASSIFIER_RESULT),
    log:
        get_log(artifacts.CLASSIFIER_RESULT),
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("evaluate_classifier", "precision", trial=TRIAL),
    shell:
        RUN_JOB
