"""Disable the parts of a run that the user's data cannot support, with a note for each."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from argframe.conclusions.registry import TOPIC_AND_FRAME, ConclusionRegistry, is_reserved_conclusion_name
from argframe.conclusions.systems.paper.scorers import find_untrainable_scorers, list_required_scorers
from argframe.conclusions.variants import Variant
from argframe.config import Config
from argframe.data.arguments import Argument, is_mostly_labelled
from argframe.data.entrust_release import Task, UserTask, list_released_systems
from argframe.data.files import list_visible_paths
from argframe.data.splits import split_arguments
from argframe.data.webis import read_arguments
from argframe.errors import InputError
from argframe.evaluation.controls import CONTROLS
from argframe.prompting.specs import get_prompt_source
from argframe.reframing.registry import ReframingRegistry, is_reserved_reframing_name
from argframe.row_counts import RowCounts
from argframe.study.selection import Selection, select_systems
from argframe.systems import get_outputs_source
from argframe.trial import Trial
from argframe.workflow.source_table import identify_source
from argframe.workflow.trial_config import check_results_directory, describe_trial, scale_down_config

USER_TEXTS_SOURCE = "texts"
SELECTORS_AND_JUDGES = [
    ("entailment", "meaning_judge"),
    ("conclusion_verifier", "validity_judge"),
    ("edit_verifier", "meaning_judge"),
]
# These names occur in result paths at the position of a system name.
RESERVED_NAMES = {"controls", "own", "released", "ablations", "inputs", "entailment", *CONTROLS}
LABEL_FRAMES = ("specF", "genFArg")


class RunConfig(Config):
    """The config, extended with the values that derive from the data."""

    has_frames: bool = True
    tasks: tuple[Task | UserTask, ...] = get_args(Task)
    omission_notes: tuple[str, ...] = ()
    sweep_runs: Sequence[tuple[str, dict[str, str]]] = ()
    """The name and the swept values of each combination's run."""

    @property
    def trial(self) -> Trial | None:
        return Trial(limit=self.limit) if self.limit else None

    @property
    def sources(self) -> list[str]:
        return [*self.data.sources, *_list_system_files(self)]

    @property
    def conclusion_registry(self) -> ConclusionRegistry:
        return super().conclusion_registry.model_copy(update={"has_frames": self.has_frames})

    @property
    def reframing_registry(self) -> ReframingRegistry:
        source = self.data.reframing_test
        files = identify_source(source, self.paths.get(source)).files
        released = {task: list_released_systems(task, files) for task in self.tasks}
        return super().reframing_registry.model_copy(update={"released": released, "test_source": source})

    @property
    def studied(self) -> Selection:
        return select_systems(self.study, self.conclusion_registry, self.reframing_registry)


def resolve_config(config: Config) -> RunConfig:
    run_config = RunConfig(**dict(config))
    if trial := run_config.trial:
        run_config = _add_note(scale_down_config(run_config, trial), describe_trial(trial))
    check_results_directory(run_config)
    run_config = _add_external_sources(_configure_study(run_config))
    if arguments_path := config.paths.get(config.data.arguments):
        arguments = read_arguments(arguments_path, RowCounts())
        if not is_mostly_labelled([argument.frame for argument in arguments]):
            run_config = _remove_frame_labels(run_config)
        run_config = _disable_untrainable_scorers(run_config, arguments)
        if len({argument.stance for argument in arguments} - {None}) < 2:
            run_config = _add_note(
                run_config, "The arguments lack opposed stances, so the stance model sees no contradiction."
            )
    if config.data.premises:
        run_config = _add_note(
            run_config, "The premises are your own, so no forum post is read or classified."
        )
    if config.data.reframing_test == USER_TEXTS_SOURCE:
        note = "The test texts are your own: they form the one task `own`, with no released outputs."
        run_config = _add_note(run_config, note, tasks=get_args(UserTask))
    if role_pairs := [f"{selector} and {judge}" for selector, judge in _find_shared_judge_models(config)]:
        run_config = _add_note(
            run_config,
            f"One model both selects and judges, which flatters its choices: {'; '.join(role_pairs)}.",
        )
    for role in ("bertscore", "premise_bertscore"):
        model, baseline = getattr(config.models, role), getattr(config, role).baseline
        if baseline and Path(baseline).name != Path(model.partition("@")[0]).name:
            note = f"models.{role} is rescaled by the baseline of {baseline}. If it is another model, set"
            run_config = _add_note(run_config, f"{note} {role}.baseline and {role}.layer.")
    return run_config


def _find_shared_judge_models(config: Config) -> list[tuple[str, str]]:
    # Without weak labels, the two frame classifiers learn from the same examples.
    classifier_pairs = [] if config.weak_frame_labels else [("frame_classifier", "steering_classifier")]
    models = dict(config.models)
    role_pairs = SELECTORS_AND_JUDGES + classifier_pairs
    return [(selector, judge) for selector, judge in role_pairs if models[selector] == models[judge]]


def _add_external_sources(config: RunConfig) -> RunConfig:
    """Register the files of the user's systems as sources of the run."""
    specs = [*config.conclusion_registry.specs, *config.reframing_registry.specs]
    used_names = RESERVED_NAMES | {spec.name for spec in specs if spec.origin != "external"}
    for name, system in config.systems.items():
        if name in used_names or is_reserved_conclusion_name(name) or is_reserved_reframing_name(name):
            raise InputError(f"config: systems.{name}: argframe uses this name itself. Choose another.")
        for key, file in {"outputs": system.outputs, "prompt": system.prompt}.items():
            if file and not file.exists():
                raise InputError(f"config: systems.{name}.{key}: {file} does not exist")
    return config.model_copy(update={"paths": config.paths | _list_system_files(config)})


def _list_system_files(config: Config) -> dict[str, Path]:
    """The files of the user's systems, by source name."""
    return {
        source: file
        for name, system in config.systems.items()
        for source, file in {
            get_outputs_source(name): system.outputs,
            get_prompt_source(name): system.prompt,
        }.items()
        if file
    }


def _configure_study(config: RunConfig) -> RunConfig:
    """Set the default study name, and register the returned ratings as a source if there are any."""
    ratings_path = config.paths.get("ratings", Path("ratings", config.name))
    if ratings_path.resolve().is_relative_to(Path("results").resolve()):
        raise InputError(
            f"paths.ratings: {ratings_path} lies in results/, which the workflow may clear. Move it."
        )
    # Ratings belong to the outputs of a full run.
    has_ratings = not config.trial and bool(list_visible_paths(ratings_path))
    changes = {
        "study": config.study.model_copy(update={"name": config.study.name or f"study-{config.name}"}),
        "data": config.data.model_copy(update={"ratings": "ratings" if has_ratings else None}),
        "paths": config.paths | ({"ratings": ratings_path} if has_ratings else {}),
    }
    return config.model_copy(update=changes)


def _disable_untrainable_scorers(config: RunConfig, arguments: Sequence[Argument]) -> RunConfig:
    try:
        splits = split_arguments(arguments, config.split, RowCounts())
    except InputError:  # The job split_arguments reports the error, and other targets need no split.
        return config
    for scorer, cause in find_untrainable_scorers(splits).items():
        if dependent_variants := [
            variant for variant in config.variants if scorer in list_required_scorers([variant])
        ]:
            names = ", ".join(variant.name for variant in dependent_variants)
            note = f"{cause}, so there is no {scorer}, and no reranking of {names}."
            variants = [
                variant.model_copy(update={"rerank": ()}) if variant in dependent_variants else variant
                for variant in config.variants
            ]
            config = _add_note(config, note, variants=variants)
    return config


def _remove_frame_labels(config: RunConfig) -> RunConfig:
    variants: dict[str, Variant] = {}
    for variant in config.variants:
        frames = tuple(kind for kind in variant.frames if kind not in LABEL_FRAMES)
        base_variant = Variant(frames=frames, smoothing=variant.smoothing)
        requested_rerankings = (*variants.get(base_variant.name, base_variant).rerank, *variant.rerank)
        rerank = tuple(
            dict.fromkeys(kind if frames else "frame-insensitive" for kind in requested_rerankings)
        )
        variants[base_variant.name] = base_variant.model_copy(update={"rerank": rerank})
    return _add_note(
        config,
        f"Most arguments have no frame, so specF, genFArg and {TOPIC_AND_FRAME} are left out. "
        f"The variants are now {', '.join(variants)}.",
        variants=list(variants.values()),
        has_frames=False,
        weak_frame_labels=False,
        frame_terms=config.frame_terms.model_copy(update={"with_arguments": False}),
    )


def _add_note(config: RunConfig, note: str, **changes: object) -> RunConfig:
    return config.model_copy(update={"omission_notes": (*config.omission_notes, note), **changes})
