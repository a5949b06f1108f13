# The conclusion system `best`: its generator, verifier, candidates and selection.

SELECTION_MODELS = get_inputs([artifacts.CONCLUSION_VERIFIER, artifacts.FRAME_CLASSIFIER])


rule train_best_generator:
    """Fine-tune an instruction-tuned model."""
    input:
        base=get_input(artifacts.BASE_MODEL("best_generator")),
        train=get_input(artifacts.ARGUMENTS("train")),
        dev=get_input(artifacts.ARGUMENTS("dev")),
    output:
        model=get_output(artifacts.GENERATOR("{best}")),
    log:
        get_log(artifacts.GENERATOR("{best}")),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("generator_training")
    resources:
        **get_resources("generator_training", CONFIG.gpus),
    params:
        **describe_job(
            "train_best_generator",
            "precision",
            seed=select_seed_key("best"),
            generator="best_conclusions.generator",
            processes=CONFIG.gpus,
        ),
    shell:
        RUN_JOB


use rule count_frame_terms as count_best_terms with:
    input:
        corpus=rules.filter_frames.output.train,
        arguments=rules.count_frame_terms.input.arguments,
        generator=get_input(artifacts.BASE_MODEL("best_generator")),
    output:
        table=get_output(artifacts.CONSENSUS_FRAME_TERMS),
        top_terms=get_output(artifacts.CONSENSUS_TOP_TERMS),
    log:
        get_log(artifacts.CONSENSUS_FRAME_TERMS),


rule build_conclusion_examples:
    """The verifier's examples: the arguments with generated errors, and ArgKP's labelled pairs."""
    input:
        train_arguments=get_input(artifacts.ARGUMENTS("train")),
        dev_arguments=get_input(artifacts.ARGUMENTS("dev")),
        key_points=get_input(artifacts.SOURCE(CONFIG.data.key_points)),
    output:
        train=get_output(artifacts.EXAMPLES("conclusion_verifier", "train")),
        dev=get_output(artifacts.EXAMPLES("conclusion_verifier", "dev")),
    log:
        get_log(artifacts.EXAMPLES("conclusion_verifier", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_conclusion_examples", "seed"),
    shell:
        RUN_JOB


rule draw_conclusions:
    """One shard of the searched and sampled candidates."""
    input:
        model=get_input(artifacts.GENERATOR("{best}")),
        arguments=get_input(artifacts.ARGUMENTS),
        terms=rules.count_best_terms.output.table,
    output:
        output=get_output(get_shard(artifacts.CANDIDATES("{best}", "drawn"))),
    log:
        get_log(get_shard(artifacts.CANDIDATES("{best}", "drawn"))),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "draw_conclusions",
            "seed",
            "inference_precision",
            "best_conclusions.generator.lengths",
            "best_conclusions.drawing",
            system=select_conclusion_spec("{best}"),
        ),
    shell:
        RUN_JOB


rule choose_conclusions:
    """Select by consensus among the candidates that pass the verifier."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        candidates=get_input(artifacts.CANDIDATES("{best}", "drawn")),
        dependencies=SELECTION_MODELS,
    output:
        conclusions=get_output(artifacts.CONCLUSIONS(system="{best}")),
    log:
        get_log(artifacts.CONCLUSIONS(system="{best}")),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "choose_conclusions",
            "novelty",
            "inference_precision",
            "best_conclusions.choice",
            system=select_conclusion_spec("{best}"),
        ),
    shell:
        RUN_JOB
