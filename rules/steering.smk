# The effect of the two controls of `best`: the requested frame, and `novelty`.


use rule build_frame_examples as build_steering_examples with:
    input:
        train_texts=rules.filter_frames.output.train,
        dev_texts=rules.filter_frames.output.dev,
        test_texts=rules.filter_frames.output.test,
    output:
        train=get_output(artifacts.EXAMPLES("steering_classifier", "train")),
        dev=get_output(artifacts.EXAMPLES("steering_classifier", "dev")),
        test=get_output(artifacts.EXAMPLES("steering_classifier", "test")),
    log:
        get_log(artifacts.EXAMPLES("steering_classifier", "train")),


rule steer_conclusions:
    """Conclusions for a sample of test premises, under their likeliest generic frames and under none."""
    input:
        arguments=get_input(artifacts.ARGUMENTS("test")),
        dependencies=get_dependencies(select_conclusion_spec(CONSENSUS)),
    output:
        steered=get_output(artifacts.STEERED_CONCLUSIONS),
        unframed=get_output(artifacts.UNFRAMED_CONCLUSIONS),
    log:
        get_log(artifacts.STEERED_CONCLUSIONS),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "steer_conclusions",
            "steering",
            *CONCLUSION_SPECS_BY_NAME[CONSENSUS].settings,
            system=select_conclusion_spec(CONSENSUS),
        ),
    shell:
        RUN_JOB


rule measure_steering:
    """The frame accuracy and validity of these conclusions, beside `no-frame` if the run has it."""
    input:
        steered=rules.steer_conclusions.output.steered,
        unframed=rules.steer_conclusions.output.unframed,
        paper_unframed=get_inputs(
            artifacts.CONCLUSIONS("test", name)
            for name in {conclusion_systems.UNFRAMED_SYSTEM}.intersection(CONCLUSION_SYSTEMS)
        ),
        classifier=get_input(artifacts.CLASSIFIER("steering_classifier")),
        nli=get_input(artifacts.BASE_MODEL("validity_judge")),
        embedder=get_input(artifacts.BASE_MODEL("relatedness_judge")),
        calibration=rules.calibrate_judge.output.calibration,
    output:
        measured=get_output(artifacts.STEERING_METRICS),
    log:
        get_log(artifacts.STEERING_METRICS),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("measure_steering", "precision"),
    shell:
        RUN_JOB


rule vary_novelty:
    """Select among the same candidates at each value of `novelty`, and judge the selections."""
    input:
        arguments=get_input(artifacts.ARGUMENTS("test")),
        candidates=get_input(artifacts.CANDIDATES(CONSENSUS, "drawn", "test")),
        dependencies=SELECTION_MODELS,
        nli=get_input(artifacts.BASE_MODEL("validity_judge")),
        embedder=get_input(artifacts.BASE_MODEL("relatedness_judge")),
        calibration=rules.calibrate_judge.output.calibration,
    output:
        measured=get_output(artifacts.NOVELTY_METRICS),
    log:
        get_log(artifacts.NOVELTY_METRICS),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "vary_novelty",
            "seed",
            "precision",
            "inference_precision",
            "best_conclusions.choice",
            curve="novelty_curve",
            system=select_conclusion_spec(CONSENSUS),
        ),
    shell:
        RUN_JOB


rule tabulate_controls:
    """The steering scores by frame, and the curve of novelty against validity."""
    input:
        steering_metrics=rules.measure_steering.output.measured,
        novelty_metrics=rules.vary_novelty.output.measured,
    output:
        steering=get_output(artifacts.TABLE("steering")),
        curve=get_output(artifacts.TABLE("novelty")),
    log:
        get_log(artifacts.TABLE("steering")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_controls", "resamples", "seed"),
    shell:
        RUN_JOB
