# One generator for each variant, its outputs, and the baselines.


rule train_generator:
    """Fine-tune the generator of one variant."""
    input:
        base=get_input(artifacts.BASE_MODEL("generator")),
        train=select_framed_arguments("train"),
        dev=select_framed_arguments("dev"),
        terms=select_value_for_variants(
            lambda variant: variant.has_generic_frame, rules.count_frame_terms.output.table
        ),
    output:
        model=get_output(artifacts.GENERATOR),
    log:
        get_log(artifacts.GENERATOR),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("generator_training")
    resources:
        **get_resources("generator_training", CONFIG.gpus),
    params:
        **describe_job(
            "train_generator",
            "precision",
            "generator",
            seed=select_seed_key("variant"),
            gain=select_value_for_variants(
                lambda variant: variant.has_generic_frame and CONFIG.frame_decoding.in_training,
                "frame_decoding.gain",
            ),
            smoothing=select_value_for_variants(lambda variant: variant.smoothing, "smoothing"),
            processes=CONFIG.gpus,
        ),
    shell:
        RUN_JOB


rule generate_conclusions:
    """One shard of the plain beam search, or of the wider search whose candidates are reranked."""
    input:
        model=get_input(artifacts.GENERATOR),
        arguments=select_framed_arguments("{split}"),
        terms=select_value_for_variants(
            lambda variant: variant.has_generic_frame, rules.count_frame_terms.output.table
        ),
    output:
        output=get_output(get_shard(artifacts.CANDIDATES)),
    log:
        get_log(get_shard(artifacts.CANDIDATES)),
    wildcard_constraints:
        search="plain|candidates",
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job(
            "generate_conclusions",
            "seed",
            "inference_precision",
            "generator.lengths",
            "decoding.{search}",
            gain=select_value_for_variants(lambda variant: variant.has_generic_frame, "frame_decoding.gain"),
            system=select_conclusion_spec("{variant}"),
        ),
    shell:
        RUN_JOB


rule gather:
    """Join the shards of a scattered step, in the order of its inputs."""
    input:
        shards=get_shards,
    output:
        records=get_output(artifacts.GATHERED),
        row_counts_file=get_row_counts("{stem}"),
    log:
        get_log(artifacts.GATHERED),
    wildcard_constraints:
        stem="|".join(
            [
                "conclusions/(generated|scores)/.+",
                "reframing/(premises|pairs|(candidates|entailment)/.+)",
            ]
        ),
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("gather"),
    shell:
        RUN_JOB


rule take_plain_conclusions:
    """A system without reranking: the best output of the plain search."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        generated=get_input(artifacts.CANDIDATES(search="plain")),
    output:
        conclusions=get_output(artifacts.CONCLUSIONS(system="{variant}")),
    log:
        get_log(artifacts.CONCLUSIONS(system="{variant}")),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("take_plain_conclusions"),
    shell:
        RUN_JOB


rule run_conclusion_system:
    """Run a system that is not staged and loads a model."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        dependencies=get_dependencies(select_conclusion_spec("{system}")),
    output:
        conclusions=get_output(artifacts.CONCLUSIONS),
        row_counts_file=get_row_counts(artifacts.get_stem(artifacts.CONCLUSIONS)),
    log:
        get_log(artifacts.CONCLUSIONS),
    wildcard_constraints:
        system=match_generic_systems(CONCLUSION_SPECS_BY_NAME, loads_models=True),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("run_conclusion_system", system=select_conclusion_spec("{system}")),
    shell:
        RUN_JOB


rule run_local_conclusion_system:
    """Run a system that is not staged and loads no model: a baseline, or outputs from a file."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        dependencies=get_dependencies(select_conclusion_spec("{system}")),
    output:
        conclusions=get_output(artifacts.CONCLUSIONS),
        row_counts_file=get_row_counts(artifacts.get_stem(artifacts.CONCLUSIONS)),
    log:
        get_log(artifacts.CONCLUSIONS),
    wildcard_constraints:
        system=match_generic_systems(CONCLUSION_SPECS_BY_NAME, loads_models=False),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("run_conclusion_system", system=select_conclusion_spec("{system}")),
    shell:
        RUN_JOB


rule encode_references:
    """BERTScore's vectors of a split's references, once for all systems."""
    input:
        arguments=get_input(artifacts.ARGUMENTS),
        model=get_input(artifacts.BASE_MODEL("bertscore")),
    output:
        vectors=get_output(artifacts.REFERENCE_VECTORS),
    log:
        get_log(artifacts.REFERENCE_VECTORS),
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("encode_references", "bertscore"),
    shell:
        RUN_JOB


rule measure_conclusions:
    """ROUGE and BERTScore of each of a system's conclusions."""
    input:
        conclusions=get_input(artifacts.CONCLUSIONS),
        model=get_input(artifacts.BASE_MODEL("bertscore")),
        references=rules.encode_references.output.vectors,
    output:
        measured=get_output(artifacts.CONCLUSION_METRICS),
    log:
        get_log(artifacts.CONCLUSION_METRICS),
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("measure_conclusions", "bertscore"),
    shell:
        RUN_JOB
