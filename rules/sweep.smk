# One copy of the workflow for each combination of the swept values, and the table that compares them.

RULE_PREFIXES = [f"run{index}_" for index in range(1, len(COMBINATIONS) + 1)]

for rule_prefix, combination in zip(RULE_PREFIXES, COMBINATIONS):
    module_name = f"{rule_prefix}module"

    module:
        name: module_name
        snakefile:
            "../Snakefile"
        config:
            combination.overrides

    use rule * from module_name as rule_prefix*


rule tabulate_sweep:
    """The scores of every combination, on test and on Ω."""
    input:
        conclusions=select_sweep_files(artifacts.TABLE("conclusions")),
        judged=select_sweep_files(artifacts.TABLE("judged")),
        reframing=select_sweep_files(artifacts.TABLE("reframing")),
        omega_outputs=list_sweep_omega_outputs,
    output:
        scores=get_output(artifacts.TABLE("sweep")),
        runs=get_output(artifacts.TABLE("sweep_runs")),
        plot=get_output(artifacts.SWEEP_PLOT),
    log:
        get_log(artifacts.TABLE("sweep")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: get_threads("light")
    resources:
        **get_resources("light"),
    params:
        **describe_job("tabulate_sweep", "sweep_runs", "resamples", "seed"),
    shell:
        RUN_JOB
