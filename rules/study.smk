# The human studies: the raters' packets, and the returned ratings, a source that no rule modifies.


rule sample_study:
    """The study key: the items to rate, and the system that wrote each."""
    input:
        arguments=get_input(artifacts.MAPPED_ARGUMENTS("test")) if STUDIED.conclusions else [],
        conclusions=expand(get_input(artifacts.CONCLUSIONS("test")), system=STUDIED.conclusions),
        reframings=[
            get_input(artifacts.REFRAMINGS(task, system))
            for task, systems in STUDIED.reframing.items()
            for system in systems
        ],
    output:
        key=get_output(artifacts.STUDY_KEY),
    log:
        get_log(artifacts.STUDY_KEY),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job(
            "sample_study",
            "seed",
            selection="studied",
            single_items="study.single.items",
            pair_items="study.pairs.items",
            reframing_items="study.reframing.items",
        ),
    shell:
        RUN_JOB


rule write_packets:
    """Each rater's page and spreadsheets."""
    input:
        key=rules.sample_study.output.key,
    output:
        packets=directory(get_output(artifacts.STUDY_PACKETS)),
    log:
        get_log(artifacts.STUDY_PACKETS),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("write_packets", "seed", study="study.name", panel="study.panel"),
    shell:
        RUN_JOB


rule count_ratings:
    """The valid returned ratings, and a table of the rejected ones."""
    input:
        key=rules.sample_study.output.key,
        returned=get_input(artifacts.SOURCE("ratings")),
    output:
        ratings=get_output(artifacts.COUNTED_RATINGS),
        votes=get_output(artifacts.MAJORITY_VOTES),
        problems=get_output(artifacts.TABLE("study_problems")),
    log:
        get_log(artifacts.COUNTED_RATINGS),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("count_ratings", study="study.name"),
    shell:
        RUN_JOB


rule tabulate_study:
    """Votes, means, agreement, and the correlation of the automatic metrics with the ratings."""
    input:
        key=rules.sample_study.output.key,
        ratings=rules.count_ratings.output.ratings,
        conclusions=expand(get_input(artifacts.CONCLUSION_METRICS("test")), system=STUDIED.single),
        # A judge that was calibrated on these ratings would correlate with them by construction.
        judged=get_inputs(JUDGED) if STUDIED.single and not JUDGE_USES_RATINGS else [],
        reframings=get_inputs(REFRAMING_METRICS) if STUDIED.reframing else [],
    output:
        scores=get_output(artifacts.TABLE("study")),
        agreement=get_output(artifacts.TABLE("study_agreement")),
        tracking=get_output(artifacts.TABLE("study_tracking")),
    log:
        get_log(artifacts.TABLE("study")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_study", "resamples", "seed"),
    shell:
        RUN_JOB
