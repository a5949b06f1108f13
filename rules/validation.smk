# The agreement of each component with labels that people gave.

MEANING_CHECK_MODELS = {
    "similarity": artifacts.BASE_MODEL("similarity"),
    "meaning": artifacts.BASE_MODEL("meaning_judge"),
    "entailment": artifacts.BASE_MODEL("entailment"),
    "verifier": artifacts.EDIT_VERIFIER,
}
MARKED_CORPORA = {"bias": artifacts.BIAS_MARKS("test")} | (
    {"fear": artifacts.SOURCE(CONFIG.data.reframing_test)} if "fear" in CONFIG.tasks else {}
)
FINDER_MODELS = {"lexicon": [], "detector": [artifacts.DETECTOR]}
VALIDATED_SYSTEMS = [
    spec.name for spec in REFRAMING_REGISTRY.specs if spec.is_reported and spec.is_applicable
]


rule validate_finder:
    """The spans that one finder finds, against those that people marked."""
    input:
        sentences=lambda wildcards: get_input(MARKED_CORPORA[wildcards.corpus]),
        lexicon=get_input(artifacts.FEAR_LEXICON),
        phrases=get_input(artifacts.SOURCE(CONFIG.data.phrases)),
        detector=lambda wildcards: get_inputs(FINDER_MODELS[wildcards.finder]),
    output:
        outcomes=get_output(artifacts.VALIDATED_SPANS),
    log:
        get_log(artifacts.VALIDATED_SPANS),
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("validate_finder", "validation_rows", "precision", settings="best_reframing"),
    shell:
        RUN_JOB


rule validate_meaning_check:
    """One check's scores of a sample of the rated substitutes."""
    input:
        targets=get_input(artifacts.SUBSTITUTES("test")),
        model=lambda wildcards: get_input(MEANING_CHECK_MODELS[wildcards.check]),
    output:
        outcomes=get_output(artifacts.VALIDATED_CHECK),
    log:
        get_log(artifacts.VALIDATED_CHECK),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("validate_meaning_check", "validation_rows", "precision"),
    shell:
        RUN_JOB


rule validate_judge:
    """The judge's verdicts on a sample of ArgKP's test pairs."""
    input:
        key_points=get_input(artifacts.SOURCE(CONFIG.data.key_points)),
        nli=get_input(artifacts.BASE_MODEL("validity_judge")),
        embedder=get_input(artifacts.BASE_MODEL("relatedness_judge")),
        calibration=rules.calibrate_judge.output.calibration,
    output:
        outcomes=get_output(artifacts.VALIDATED_JUDGE),
    log:
        get_log(artifacts.VALIDATED_JUDGE),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("validate_judge", "validation_rows", "precision"),
    shell:
        RUN_JOB


rule validate_frame_classifier:
    """The predicted frames of the frame corpora's test texts."""
    input:
        texts=rules.filter_frames.output.test,
        model=get_input(artifacts.FRAME_CLASSIFIER),
    output:
        outcomes=get_output(artifacts.VALIDATED_FRAMES),
    log:
        get_log(artifacts.VALIDATED_FRAMES),
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("validate_frame_classifier", "validation_rows", "precision"),
    shell:
        RUN_JOB


rule read_rated_inputs:
    """SWORDS' test targets, as one more task for the reframing systems."""
    input:
        targets=get_input(artifacts.SUBSTITUTES("test")),
    output:
        inputs=get_output(artifacts.REFRAMING_INPUTS(RATED_TASK)),
    log:
        get_log(artifacts.REFRAMING_INPUTS(RATED_TASK)),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("read_rated_inputs", "validation_rows"),
    shell:
        RUN_JOB


rule validate_edits:
    """The raters' votes on one system's edits, and the edits' change in valence and arousal."""
    input:
        targets=get_input(artifacts.SUBSTITUTES("test")),
        reframings=get_input(artifacts.REFRAMINGS(RATED_TASK)),
        word_ratings=get_input(artifacts.SOURCE(CONFIG.data.word_ratings)),
    output:
        outcomes=get_output(artifacts.VALIDATED_EDITS),
    log:
        get_log(artifacts.VALIDATED_EDITS),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("validate_edits"),
    shell:
        RUN_JOB


rule tabulate_validation:
    """Each component's agreement with people, with bootstrap intervals."""
    input:
        spans=expand(get_input(artifacts.VALIDATED_SPANS), corpus=MARKED_CORPORA, finder=FINDER_MODELS),
        checks=get_inputs(map(artifacts.VALIDATED_CHECK, MEANING_CHECK_MODELS)),
        edits=get_inputs(map(artifacts.VALIDATED_EDITS, VALIDATED_SYSTEMS)),
        verdicts=rules.validate_judge.output.outcomes,
        frames=rules.validate_frame_classifier.output.outcomes,
    output:
        table=get_output(artifacts.TABLE("validation")),
    log:
        get_log(artifacts.TABLE("validation")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_validation", "data", "resamples", "seed"),
    shell:
        RUN_JOB
