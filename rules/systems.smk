# The run's systems as the rules need them, derived from the two registries.

from argframe.conclusions import registry as conclusion_systems
from argframe.conclusions.systems.paper.scorers import list_required_scorers
from argframe.conclusions.variants import RERANK_SUFFIXES, Variant, split_seed_suffix
from argframe.reframing import registry as reframing_systems

CONCLUSION_SPECS = CONFIG.conclusion_registry.specs
# A seed equal to `CONFIG.seed` needs no second training.
REPEATED_SPECS = CONFIG.conclusion_registry.list_repeats(
    None if seed == CONFIG.seed else seed for seed in dict.fromkeys(CONFIG.seeds)
)
CONCLUSION_SPECS_BY_NAME = {spec.name: spec for spec in CONCLUSION_SPECS + REPEATED_SPECS}
CONCLUSION_SYSTEMS = [spec.name for spec in CONCLUSION_SPECS]
COMPETING_SYSTEMS = [spec.name for spec in CONCLUSION_SPECS if not spec.is_baseline]
CONSENSUS = conclusion_systems.DEFAULT_SYSTEM

REFRAMING_REGISTRY = CONFIG.reframing_registry
REFRAMING_SPECS_BY_NAME = {spec.name: spec for spec in REFRAMING_REGISTRY.specs}
METRIC_GROUPS = {task: REFRAMING_REGISTRY.group_specs_for_metrics(task) for task in CONFIG.tasks}
REFRAMING_METRICS = [
    artifacts.REFRAMING_METRICS(task, group) for task, groups in METRIC_GROUPS.items() for group in groups
]
SUBSTITUTION = reframing_systems.DEFAULT_SYSTEM
RATED_TASK = "rated"

SCORERS = list(
    dict.fromkeys(["frame_classifier", *list_required_scorers(CONFIG.conclusion_registry.variants)])
)
PREMISE_FILTER = ["unit_classifier"] if CONFIG.with_paper_systems and not CONFIG.data.premises else []
CLASSIFIERS = [*SCORERS, "steering_classifier", *PREMISE_FILTER]
JUDGED = [artifacts.JUDGED_CONCLUSIONS(name) for name in [*COMPETING_SYSTEMS, "controls"]]
JUDGE_USES_RATINGS = CONFIG.data.ratings and CONFIG.judge.calibration.use_ratings
# Only the released fear task has marked spans against which to evaluate detection.
FINDER_RESULT = get_inputs([artifacts.FINDER_RESULT] if "fear" in CONFIG.tasks else [])


def select_conclusion_spec(name):
    """Return a function from the wildcards to the spec named `name`, which may contain wildcards."""
    return lambda wildcards: CONCLUSION_SPECS_BY_NAME[name.format(**wildcards)]


def select_reframing_spec(name):
    return lambda wildcards: REFRAMING_SPECS_BY_NAME[name.format(**wildcards)]


def get_dependencies(select_spec):
    return lambda wildcards: get_inputs(select_spec(wildcards).required_artifacts)


def match_generic_systems(specs_by_name, loads_models):
    """Return a pattern for the systems that are not staged and have this value of `loads_models`."""
    specs = (spec for spec in specs_by_name.values() if not spec.is_staged)
    return build_alternation(spec.name for spec in specs if spec.loads_models == loads_models)


def select_value_for_variants(condition, value):
    """Return a function of the wildcards that gives `value` only if the variant meets `condition`."""
    return lambda wildcards: value if condition(Variant.from_name(wildcards.variant)) else []


def select_seed_key(wildcard):
    def get_key(wildcards):
        _, seed = split_seed_suffix(wildcards[wildcard])
        return "seed" if seed is None else f"seeds.{seed}"

    return get_key


def select_framed_arguments(split):
    """Only the variants that read a predicted frame wait for the frame classifier."""

    def get_path(wildcards):
        is_predicted = Variant.from_name(wildcards.variant).has_predicted_frame
        artifact = artifacts.CLASSIFIED_ARGUMENTS if is_predicted else artifacts.MAPPED_ARGUMENTS
        return get_input(artifact(split.format(**wildcards)))

    return get_path


def omit_value_for_task(task, value):
    return lambda wildcards: [] if wildcards.task == task else value


def select_sampling_spec(wildcards):
    """Return the first spec with the wildcard's `marking`. All such systems draw the same samples."""
    return next(spec for spec in REFRAMING_REGISTRY.specs if spec.options.get("marking") == wildcards.marking)


def get_reframing_samples(wildcards):
    marking = REFRAMING_SPECS_BY_NAME[wildcards.system].marking
    return get_input(artifacts.REFRAMING_SAMPLES(marking, wildcards.task)) if marking else []


def get_sample_entailment(wildcards):
    by_entailment = REFRAMING_SPECS_BY_NAME[wildcards.system].options["by_entailment"]
    return get_input(artifacts.SAMPLE_ENTAILMENT(wildcards.task)) if by_entailment else []


def get_group_reframings(wildcards):
    groups = METRIC_GROUPS[wildcards.task] | {reframing_systems.ABLATION_GROUP: [reframing_systems.ABLATION]}
    return get_inputs(artifacts.REFRAMINGS(wildcards.task, spec.name) for spec in groups[wildcards.group])


def get_shards(wildcards):
    shards = (f"{number}-of-{CONFIG.shards}" for number in range(1, CONFIG.shards + 1))
    return get_inputs(artifacts.SHARD(wildcards.stem, shard) for shard in shards)


def list_user_systems(task):
    return [name for name, system in CONFIG.systems.items() if system.task == task]


def list_trained_models():
    generators = dict.fromkeys(spec.generator for spec in CONCLUSION_SPECS if spec.generator)
    reframing_models = (name for spec in REFRAMING_REGISTRY.specs for name in spec.artifacts)
    return [
        *map(artifacts.CLASSIFIER, CLASSIFIERS),
        artifacts.CONCLUSION_VERIFIER,
        *map(artifacts.GENERATOR, generators),
        *dict.fromkeys(name for name in reframing_models if name.startswith("models/")),
    ]


def list_counted_steps():
    """Return the steps whose row counts the report shows, in workflow order."""

    def list_system_steps(specs):
        steps = dict.fromkeys(step for spec in specs for step in spec.counted_steps)
        return sorted(steps, key=lambda step: step.split("/")[1])

    examples = {
        "frame_classifier": "frame_corpus",
        "stance_classifier": "stance_examples",
        "frame_regressor": "relatedness_examples",
        "cola_classifier": "cola",
    }
    corpus = [
        "lexicon",
        *(["fear_lexicon"] if CONFIG.data.fear_lexicon != CONFIG.data.lexicon else []),
        *(["units", "posts"] if PREMISE_FILTER else []),
        *(["premises", "pairs", "pair_split", "gst_examples"] if CONFIG.with_paper_systems else []),
        "bias_marks",
    ]
    by_task = [artifacts.get_stem(artifacts.REFRAMING_INPUTS), *list_system_steps(REFRAMING_REGISTRY.specs)]
    return [
        "arguments",
        *(examples[name] for name in SCORERS),
        *list_system_steps(CONCLUSION_SPECS),
        *map(artifacts.get_stem, JUDGED),
        *(f"reframing/{step}" for step in corpus),
        *(step.format(task=task) for step in by_task for task in CONFIG.tasks),
        *map(artifacts.get_stem, REFRAMING_METRICS),
    ]


def select_sweep_files(artifact):
    """Return a function of the wildcards that lists `artifact` in the run of each combination."""

    def list_files(wildcards):
        if not COMBINATIONS:
            with exit_on_input_error():
                raise InputError("This target needs the setting sweep, such as {novelty: [0, 0.1]}.")
        return [f"results/{combination.config.name}/{artifact}" for combination in COMBINATIONS]

    return list_files


def list_sweep_omega_outputs(wildcards):
    return [
        f"results/{combination.config.name}/{artifacts.CONCLUSIONS('omega', spec.name)}"
        for combination in COMBINATIONS
        for spec in combination.config.conclusion_registry.specs
        if spec.runs_on_omega
    ]


wildcard_constraints:
    split=build_alternation(SPLITS),
    shard=r"\d+-of-\d+",
    classifier=build_alternation(name for name, _ in CONFIG.classifiers),
    variant=build_alternation(spec.generator for spec in CONCLUSION_SPECS_BY_NAME.values() if spec.variant),
    best=rf"{CONSENSUS}(?:\+seed\d+)?",
    reranking=build_alternation(RERANK_SUFFIXES.values()),
    task=build_alternation([*CONFIG.tasks, RATED_TASK]),
    marking="markers|no-markers",
