# The automatic judge of validity and novelty.


rule calibrate_judge:
    """Calibrate the judge, on labels if there are any, and evaluate it on held-out examples."""
    input:
        arguments=get_input(artifacts.ARGUMENTS("train")),
        key_points=get_input(artifacts.SOURCE(CONFIG.data.key_points)),
        nli=get_input(artifacts.BASE_MODEL("validity_judge")),
        embedder=get_input(artifacts.BASE_MODEL("relatedness_judge")),
        labels=get_input(artifacts.SOURCE(CONFIG.data.labels)) if CONFIG.data.labels else [],
        votes=rules.count_ratings.output.votes if JUDGE_USES_RATINGS else [],
    output:
        calibration=get_output(artifacts.JUDGE_CALIBRATION),
        table=get_output(artifacts.TABLE("judge_accuracy")),
    log:
        get_log(artifacts.JUDGE_CALIBRATION),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("calibrate_judge", "seed", "precision", settings="judge.calibration", trial=TRIAL),
    shell:
        RUN_JOB


rule judge_conclusions:
    """Judge the test conclusions of one system."""
    input:
        arguments=get_input(artifacts.ARGUMENTS("test")),
        conclusions=get_input(artifacts.CONCLUSIONS("test")),
        nli=get_input(artifacts.BASE_MODEL("validity_judge")),
        embedder=get_input(artifacts.BASE_MODEL("relatedness_judge")),
        calibration=rules.calibrate_judge.output.calibration,
    output:
        judged=get_output(artifacts.JUDGED_CONCLUSIONS),
        row_counts_file=get_row_counts("conclusions/judged/{system}"),
    log:
        get_log(artifacts.JUDGED_CONCLUSIONS),
    wildcard_constraints:
        system="(?!controls\\.).+",
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("judge_conclusions", "seed", "precision", max_arguments="judge.max_arguments"),
    shell:
        RUN_JOB


use rule judge_conclusions as judge_controls with:
    input:
        arguments=get_input(artifacts.ARGUMENTS("test")),
        nli=get_input(artifacts.BASE_MODEL("validity_judge")),
        embedder=get_input(artifacts.BASE_MODEL("relatedness_judge")),
        calibration=rules.calibrate_judge.output.calibration,
    wildcard_constraints:
        system="controls",


rule tabulate_judged:
    """The proportions of conclusions that are judged valid, novel, and both."""
    input:
        judged=get_inputs(JUDGED),
    output:
        scores=get_output(artifacts.TABLE("judged")),
    log:
        get_log(artifacts.TABLE("judged")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_judged", "resamples", "seed", registry="conclusion_registry"),
    shell:
        RUN_JOB
