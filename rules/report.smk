# Metrics, tables and the page.


rule measure_reframings:
    """Measure a group of systems in one job, as the judge models are large and many outputs are equal."""
    input:
        reframings=get_group_reframings,
        lexicon=get_input(artifacts.FEAR_LEXICON),
        similarity=get_input(artifacts.BASE_MODEL("similarity")),
        meaning_judge=get_input(artifacts.BASE_MODEL("meaning_judge")),
        fluency_judge=get_input(artifacts.BASE_MODEL("fluency_judge")),
    output:
        measured=get_output(artifacts.REFRAMING_METRICS),
        row_counts_file=get_row_counts("reframing/metrics/{task}/{group}"),
    log:
        get_log(artifacts.REFRAMING_METRICS),
    priority: 1
    conda:
        ENVIRONMENT
    threads: get_threads("inference")
    resources:
        **get_resources("inference"),
    params:
        **describe_job("measure_reframings", "judges", "precision"),
    shell:
        RUN_JOB


rule tabulate_conclusions:
    """Scores on the test split, their paired differences, and the selection of a system on Ω."""
    input:
        measured=expand(get_input(artifacts.CONCLUSION_METRICS("test")), system=CONCLUSION_SYSTEMS),
        test_outputs=expand(get_input(artifacts.CONCLUSIONS("test")), system=CONCLUSION_SYSTEMS),
        omega_outputs=expand(
            get_input(artifacts.CONCLUSIONS("omega")),
            system=[spec.name for spec in CONCLUSION_SPECS if spec.runs_on_omega],
        ),
    output:
        scores=get_output(artifacts.TABLE("conclusions")),
        differences=get_output(artifacts.TABLE("conclusions_differences")),
        omega_scores=get_output(artifacts.TABLE("conclusions_omega")),
        copying=get_output(artifacts.TABLE("conclusions_copying")),
    log:
        get_log(artifacts.TABLE("conclusions")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_conclusions", "resamples", "seed", registry="conclusion_registry"),
    shell:
        RUN_JOB


rule tabulate_reframing:
    """Scores on both tasks, and randomization tests against ENTRUST, or else `prompted`."""
    input:
        measured=get_inputs(REFRAMING_METRICS),
    output:
        scores=get_output(artifacts.TABLE("reframing")),
        tests=get_output(artifacts.TABLE("reframing_tests")),
    log:
        get_log(artifacts.TABLE("reframing")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job(
            "tabulate_reframing", "resamples", "seed", reference="reframing_registry.reference_system"
        ),
    shell:
        RUN_JOB


rule tabulate_leaders:
    """Each task's leader and runner-up, and their paired difference."""
    input:
        conclusions=rules.tabulate_conclusions.input.measured,
        reframings=rules.tabulate_reframing.input.measured,
    output:
        table=get_output(artifacts.TABLE("leaders")),
    log:
        get_log(artifacts.TABLE("leaders")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_leaders", "resamples", "seed", registry="conclusion_registry"),
    shell:
        RUN_JOB


rule tabulate_tallies:
    """The number of rows that each step dropped or truncated, by reason."""
    input:
        row_count_files=[get_row_counts(step) for step in list_counted_steps()],
        models=get_inputs(list_trained_models()),
    output:
        table=get_output(artifacts.TABLE("tallies")),
    log:
        get_log(artifacts.TABLE("tallies")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_tallies"),
    shell:
        RUN_JOB


rule write_page:
    """Tables, plots and examples on one page, and each table as CSV and LaTeX."""
    input:
        leaders=rules.tabulate_leaders.output.table,
        conclusions=rules.tabulate_conclusions.output.scores,
        differences=rules.tabulate_conclusions.output.differences,
        omega_scores=rules.tabulate_conclusions.output.omega_scores,
        conclusion_outputs=rules.tabulate_conclusions.input.test_outputs,
        copying=rules.tabulate_conclusions.output.copying,
        seeds=rules.tabulate_seeds.output.table if CONFIG.seeds else [],
        steering=rules.tabulate_controls.output.steering,
        novelty=rules.tabulate_controls.output.curve,
        weights=get_inputs(
            artifacts.RERANK_WEIGHTS(spec.name) for spec in CONCLUSION_SPECS if spec.reranks and spec.variant
        ),
        top_terms=get_input(
            artifacts.TOP_TERMS if CONFIG.with_paper_systems else artifacts.CONSENSUS_TOP_TERMS
        ),
        models=get_inputs(list_trained_models()),
        reframing_outputs=get_inputs(
            artifacts.REFRAMINGS(task, spec.name)
            for task in CONFIG.tasks
            for spec in REFRAMING_REGISTRY.list_reported_specs(task)
        ),
        reframing=rules.tabulate_reframing.output.scores,
        tests=rules.tabulate_reframing.output.tests,
        row_counts=rules.tabulate_tallies.output.table,
        judged=rules.tabulate_judged.output.scores,
        judge_accuracy=rules.calibrate_judge.output.table,
        study=(
            [*rules.tabulate_study.output, rules.count_ratings.output.problems]
            if CONFIG.data.ratings
            else []
        ),
        classifiers=get_inputs(map(artifacts.CLASSIFIER_RESULT, CLASSIFIERS)),
        finder=FINDER_RESULT,
        pair_statistics=rules.split_pairs.output.statistics if CONFIG.with_paper_systems else [],
        validation=rules.tabulate_validation.output.table,
    output:
        page=get_output(artifacts.PAGE),
        exports=directory(get_output(artifacts.EXPORTED_TABLES)),
    log:
        get_log(artifacts.PAGE),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job(
            "write_page",
            "name",
            "preset",
            "limit",
            "omission_notes",
            "weak_frame_labels",
            "conclusion_registry",
            "reframing_registry",
        ),
    shell:
        RUN_JOB


use rule tabulate_ablation as tabulate_external with:
    input:
        conclusions=get_inputs(
            artifacts.CONCLUSION_METRICS("test", name) for name in list_user_systems("conclusions")
        ),
        reframings=expand(
            get_input(artifacts.REFRAMING_METRICS), task=CONFIG.tasks, group=list_user_systems("reframing")
        ),
    output:
        scores=get_output(artifacts.TABLE("external")),
    log:
        get_log(artifacts.TABLE("external")),
