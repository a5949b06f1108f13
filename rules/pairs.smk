# From forum posts to the parallel corpus.


rule read_lexicon:
    """The emotions of words, from any of three formats."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.lexicon)),
    output:
        lexicon=get_output(artifacts.LEXICON),
        row_counts_file=get_row_counts("reframing/lexicon"),
    log:
        get_log(artifacts.LEXICON),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("read_lexicon"),
    shell:
        RUN_JOB


use rule read_lexicon as read_fear_lexicon with:
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.fear_lexicon)),
    output:
        lexicon=get_output(artifacts.FEAR_LEXICON),
        row_counts_file=get_row_counts("reframing/fear_lexicon"),
    log:
        get_log(artifacts.FEAR_LEXICON),


rule build_unit_examples:
    """Claims, premises and non-arguments."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.units)),
    output:
        train=get_output(artifacts.EXAMPLES("unit_classifier", "train")),
        dev=get_output(artifacts.EXAMPLES("unit_classifier", "dev")),
        test=get_output(artifacts.EXAMPLES("unit_classifier", "test")),
        row_counts_file=get_row_counts("reframing/units"),
    log:
        get_log(artifacts.EXAMPLES("unit_classifier", "train")),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("build_unit_examples", "seed", dev_share="dev_shares.units"),
    shell:
        RUN_JOB


rule clean_posts:
    """The text of each post, without quotations, markup or user names."""
    input:
        source=get_input(artifacts.SOURCE(CONFIG.data.posts)),
    output:
        posts=get_output(artifacts.POSTS),
        row_counts_file=get_row_counts("reframing/posts"),
    log:
        get_log(artifacts.POSTS),
    priority: 3
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("clean_posts", "post_share", "seed", trial=TRIAL),
    shell:
        RUN_JOB


rule filter_premises:
    """One shard of the sentences that are classified as premises."""
    input:
        posts=rules.clean_posts.output.posts,
        model=get_input(artifacts.CLASSIFIER("unit_classifier")),
    output:
        output=get_output(get_shard(artifacts.PREMISES)),
    log:
        get_log(get_shard(artifacts.PREMISES)),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("filter_premises", "premises", precision="inference_precision", trial=TRIAL),
    shell:
        RUN_JOB


if CONFIG.data.premises:

    rule read_own_premises:
        """Read the user's premises, which replace those from the forum."""
        input:
            source=get_input(artifacts.SOURCE(CONFIG.data.premises)),
        output:
            sentences=get_output(artifacts.PREMISES),
            row_counts_file=get_row_counts("reframing/premises"),
        log:
            get_log(artifacts.PREMISES),
        priority: 3
        localrule: True
        conda:
            ENVIRONMENT
        threads: get_threads("light")
        resources:
            **get_resources("light"),
        params:
            **describe_job("read_own_premises", "premises", trial=TRIAL),
        shell:
            RUN_JOB

    ruleorder: read_own_premises > gather


rule build_pairs:
    """One shard of the connotation-MLM pairs."""
    input:
        premises=get_input(artifacts.PREMISES),
        lexicon=rules.read_lexicon.output.lexicon,
        model=get_input(artifacts.BASE_MODEL("masked_lm")),
    output:
        output=get_output(get_shard(artifacts.PAIRS)),
    log:
        get_log(get_shard(artifacts.PAIRS)),
    priority: 2
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("build_pairs", "pairs", precision="inference_precision"),
    shell:
        RUN_JOB


rule split_pairs:
    """De-duplicate the pairs, split them by thread, and compute their statistics."""
    input:
        pairs=get_input(artifacts.PAIRS),
        pair_row_counts=get_row_counts("reframing/pairs"),
        lexicon=rules.read_lexicon.output.lexicon,
    output:
        train=get_output(artifacts.PAIR_SPLIT("train")),
        dev=get_output(artifacts.PAIR_SPLIT("dev")),
        statistics=get_output(artifacts.PAIR_STATISTICS),
        row_counts_file=get_row_counts("reframing/pair_split"),
    log:
        get_log(artifacts.PAIR_SPLIT("train")),
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("split_pairs", "seed", dev_share="dev_shares.pairs"),
    shell:
        RUN_JOB
