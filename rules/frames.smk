# Arguments, frame-labelled text, and each argument's generic frames.


rule split_arguments:
    """De-duplicate the arguments, and split them by topic."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.arguments)),
    output:
        train=get_output(artifacts.ARGUMENTS("train")),
        dev=get_output(artifacts.ARGUMENTS("dev")),
        omega=get_output(artifacts.ARGUMENTS("omega")),
        test=get_output(artifacts.ARGUMENTS("test")),
        row_counts_file=get_row_counts("arguments"),
    log:
        get_log(artifacts.ARGUMENTS("train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("split_arguments", "split", trial=TRIAL),
    shell:
        RUN_JOB


rule filter_frames:
    """Frame-labelled text; of Media Frames, the spans on which two coders agree."""
    input:
        sources=[get_input(artifacts.SOURCE(name)) for name in CONFIG.data.frames],
    output:
        train=get_output(artifacts.FRAME_CORPUS("train")),
        dev=get_output(artifacts.FRAME_CORPUS("dev")),
        test=get_output(artifacts.FRAME_CORPUS("test")),
        row_counts_file=get_row_counts("frame_corpus"),
    log:
        get_log(artifacts.FRAME_CORPUS("train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("filter_frames", "span_agreement", "frame_corpus", "seed"),
    shell:
        RUN_JOB


rule map_frames:
    """genFArg: map each issue-specific label to a generic frame."""
    input:
        arguments=expand(get_input(artifacts.ARGUMENTS), split=SPLITS),
        word_vectors=get_input(artifacts.BASE_MODEL("word_vectors")),
    output:
        framed=expand(get_output(artifacts.MAPPED_ARGUMENTS), split=SPLITS),
    log:
        get_log(artifacts.MAPPED_ARGUMENTS("train")),
    priority: 3
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference", gpu_count=0),
    params:
        **describe_job("map_frames", "mapping"),
    shell:
        RUN_JOB


rule classify_frames:
    """genFConcl and genFPrem: predict a generic frame from the conclusion, and from the premise."""
    input:
        mapped=rules.map_frames.output.framed,
        model=get_input(artifacts.FRAME_CLASSIFIER),
    output:
        framed=expand(get_output(artifacts.CLASSIFIED_ARGUMENTS), split=SPLITS),
    log:
        get_log(artifacts.CLASSIFIED_ARGUMENTS("train")),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("classify_frames", "precision"),
    shell:
        RUN_JOB


rule count_frame_terms:
    """Term frequencies by frame, over the generator's vocabulary."""
    input:
        corpus=rules.filter_frames.output.train,
        arguments=get_input(artifacts.MAPPED_ARGUMENTS("train")) if CONFIG.frame_terms.with_arguments else [],
        generator=get_input(artifacts.BASE_MODEL("generator")),
    output:
        table=get_output(artifacts.FRAME_TERMS),
        top_terms=get_output(artifacts.TOP_TERMS),
    log:
        get_log(artifacts.FRAME_TERMS),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("count_frame_terms", count="frame_terms.count"),
    shell:
        RUN_JOB
