# ENTRUST and its two ablations: inputs, training, candidates, entailment and selection.


rule read_reframing_inputs:
    """A task's texts with their spans. Spans are detected in the texts that have no marks."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.reframing_test)),
        lexicon=omit_value_for_task("partisan", get_input(artifacts.FEAR_LEXICON)),
        phrases=omit_value_for_task("fear", get_input(artifacts.SOURCE(CONFIG.data.phrases))),
    output:
        inputs=get_output(artifacts.REFRAMING_INPUTS),
        row_counts_file=get_row_counts("reframing/inputs/{task}"),
    log:
        get_log(artifacts.REFRAMING_INPUTS),
    wildcard_constraints:
        task=build_alternation(CONFIG.tasks),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("read_reframing_inputs", "max_characters", trial=TRIAL),
    shell:
        RUN_JOB


rule evaluate_finder:
    """Evaluate the lexicon's detection of fear words against the marked spans."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.reframing_test)),
        lexicon=get_input(artifacts.FEAR_LEXICON),
    output:
        result=get_output(artifacts.FINDER_RESULT),
    log:
        get_log(artifacts.FINDER_RESULT),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("evaluate_finder"),
    shell:
        RUN_JOB


rule train_reframer:
    """Fine-tune BART, with span markers or without."""
    input:
        base=get_input(artifacts.BASE_MODEL("reframer")),
        train=rules.split_pairs.output.train,
        dev=rules.split_pairs.output.dev,
    output:
        model=get_output(artifacts.REFRAMER),
    log:
        get_log(artifacts.REFRAMER),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("reframer_training")
    resources:
        **get_resources("reframer_training", CONFIG.gpus),
    params:
        **describe_job("train_reframer", "reframer", "seed", "precision", processes=CONFIG.gpus),
    shell:
        RUN_JOB


rule sample_reframings:
    """One shard of the candidates, one for each k."""
    input:
        model=get_input(artifacts.REFRAMER),
        inputs=get_input(artifacts.REFRAMING_INPUTS),
    output:
        output=get_output(get_shard(artifacts.REFRAMING_SAMPLES)),
    log:
        get_log(get_shard(artifacts.REFRAMING_SAMPLES)),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("sample_reframings", *reframing_systems.SAMPLING_SETTINGS, system=select_sampling_spec),
    shell:
        RUN_JOB


rule score_entailment:
    """One shard of the probabilities that a candidate entails its input."""
    input:
        inputs=get_input(artifacts.REFRAMING_INPUTS),
        candidates=get_input(artifacts.REFRAMING_SAMPLES("markers")),
        model=get_input(artifacts.BASE_MODEL("entailment")),
    output:
        output=get_output(get_shard(artifacts.SAMPLE_ENTAILMENT)),
    log:
        get_log(get_shard(artifacts.SAMPLE_ENTAILMENT)),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "score_entailment",
            "inference_precision",
            system=select_reframing_spec(reframing_systems.REFERENCE_SYSTEM),
        ),
    shell:
        RUN_JOB


rule select_reframings:
    """The candidate with the highest entailment, or in an ablation the sample of the first k."""
    input:
        inputs=get_input(artifacts.REFRAMING_INPUTS),
        candidates=get_reframing_samples,
        entailment=get_sample_entailment,
    output:
        reframings=get_output(artifacts.REFRAMINGS),
    log:
        get_log(artifacts.REFRAMINGS),
    wildcard_constraints:
        system=build_alternation(
            spec.name for spec in REFRAMING_REGISTRY.specs if spec.is_staged and spec.origin == "paper"
        ),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("select_reframings", "selection", system=select_reframing_spec("{system}")),
    shell:
        RUN_JOB
