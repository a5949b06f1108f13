# Score the candidates, fit weights on Ω, and select.


rule calibrate_focus:
    """Calibrate the distance above which GRUEN treats adjacent sentences as unrelated."""
    input:
        arguments=get_input(artifacts.ARGUMENTS("train")),
        word_vectors=get_input(artifacts.BASE_MODEL("word_vectors")),
    output:
        focus=get_output(artifacts.FOCUS_CALIBRATION),
    log:
        get_log(artifacts.FOCUS_CALIBRATION),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("calibrate_focus", "gruen"),
    shell:
        RUN_JOB


rule grade_premises:
    """Grade the premise sentences once for all variants, as GRUEN scores a candidate with its premise."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        gruen_lm=get_input(artifacts.BASE_MODEL("gruen_lm")),
        cola_classifier=get_input(artifacts.CLASSIFIER("cola_classifier")),
    output:
        grades=get_output(artifacts.PREMISE_GRADES),
    log:
        get_log(artifacts.PREMISE_GRADES),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("grade_premises", precision="inference_precision"),
    shell:
        RUN_JOB


rule score_candidates:
    """One shard of the reference-less scores."""
    input:
        arguments=select_framed_arguments("{split}"),
        plain=get_input(artifacts.CANDIDATES(search="plain")),
        candidates=get_input(artifacts.CANDIDATES(search="candidates")),
        similarity_model=get_input(artifacts.BASE_MODEL("premise_bertscore")),
        stance_classifier=get_input(artifacts.CLASSIFIER("stance_classifier")),
        gruen_lm=get_input(artifacts.BASE_MODEL("gruen_lm")),
        cola_classifier=get_input(artifacts.CLASSIFIER("cola_classifier")),
        word_vectors=get_input(artifacts.BASE_MODEL("word_vectors")),
        focus=rules.calibrate_focus.output.focus,
        grades=rules.grade_premises.output.grades,
        frame_classifier=select_value_for_variants(
            lambda variant: variant.has_generic_frame, get_input(artifacts.FRAME_CLASSIFIER)
        ),
        frame_regressor=select_value_for_variants(
            lambda variant: "specF" in variant.frames, get_input(artifacts.CLASSIFIER("frame_regressor"))
        ),
    output:
        output=get_output(get_shard(artifacts.CANDIDATE_SCORES)),
    log:
        get_log(get_shard(artifacts.CANDIDATE_SCORES)),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "score_candidates",
            "premise_bertscore",
            "inference_precision",
            system=select_conclusion_spec("{variant}"),
        ),
    shell:
        RUN_JOB


rule measure_candidates:
    """ROUGE and BERTScore of the candidates on Ω, which are the regression targets of the weights."""
    input:
        arguments=get_input(artifacts.ARGUMENTS("omega")),
        scored=get_input(artifacts.CANDIDATE_SCORES(split="omega")),
        model=get_input(artifacts.BASE_MODEL("bertscore")),
    output:
        measured=get_output(artifacts.RERANK_TARGETS),
    log:
        get_log(artifacts.RERANK_TARGETS),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("measure_candidates", "bertscore", "precision"),
    shell:
        RUN_JOB


rule fit_weights:
    """Fit the reranking weights (Eq. 5)."""
    input:
        scored=get_input(artifacts.CANDIDATE_SCORES(split="omega")),
        measured=rules.measure_candidates.output.measured,
    output:
        weights=get_output(artifacts.RERANK_WEIGHTS("{variant}+{reranking}")),
    log:
        get_log(artifacts.RERANK_WEIGHTS("{variant}+{reranking}")),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("fit_weights", "rerank"),
    shell:
        RUN_JOB


rule select_conclusions:
    """Select the candidate with the highest weighted score (Eq. 4)."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        scored=get_input(artifacts.CANDIDATE_SCORES),
        weights=rules.fit_weights.output.weights,
    output:
        conclusions=get_output(artifacts.CONCLUSIONS(system="{variant}+{reranking}")),
    log:
        get_log(artifacts.CONCLUSIONS(system="{variant}+{reranking}")),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("select_conclusions"),
    shell:
        RUN_JOB
