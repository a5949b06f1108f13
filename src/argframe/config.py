"""The configuration: presets, the user's overrides, and the model that validates them.

`python -m argframe.config` prints its JSON schema.
"""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    DirectoryPath,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from argframe.conclusions.registry import ConclusionRegistry
from argframe.conclusions.settings import (
    DecodingSettings,
    FrameDecodingSettings,
    GeneratorSettings,
    GruenSettings,
    RerankSettings,
    SmoothingSettings,
)
from argframe.conclusions.systems.consensus.settings import (
    BestConclusionSettings,
    CurveSettings,
    SteeringSettings,
)
from argframe.conclusions.variants import Variant
from argframe.data.settings import (
    FrameCorpusSettings,
    MappingSettings,
    Share,
    SpanAgreement,
    SplitSettings,
    TermSettings,
)
from argframe.errors import InputError
from argframe.evaluation.settings import BertScoreSettings, ValidityJudgeSettings
from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.models.settings import ClassifierSettings, Precision, TrackerName, TrainingPrecision
from argframe.prompting.specs import get_model_role
from argframe.records import Settings
from argframe.reframing.registry import ReframingRegistry
from argframe.reframing.settings import (
    Emotion,
    GstSettings,
    JudgeSettings,
    LexrepSettings,
    PairSettings,
    PremiseSettings,
    ReframerSettings,
    SamplingSettings,
    SelectionSettings,
)
from argframe.reframing.systems.substitution.settings import BestReframingSettings
from argframe.study.settings import StudySettings
from argframe.workflow.settings import (
    DEFAULT_MODEL_ROLES,
    USER_DATA_SETTINGS,
    Data,
    Models,
    Resources,
    SystemName,
    UserSystem,
)
from argframe.workflow.source_table import load_source_table

Preset = Literal["demo", "laptop", "workstation", "paper"]
BASE_PRESETS = {"workstation": ["laptop"]}
"""The presets between `paper` and the key, in the order in which they are merged."""


class Classifiers(Settings):
    frame_classifier: ClassifierSettings
    stance_classifier: ClassifierSettings
    frame_regressor: ClassifierSettings
    cola_classifier: ClassifierSettings
    unit_classifier: ClassifierSettings
    steering_classifier: ClassifierSettings
    conclusion_verifier: ClassifierSettings
    detector: ClassifierSettings
    edit_verifier: ClassifierSettings


class DevShares(Settings):
    """The held-out share of each of the two corpora that have no dev set."""

    units: Share
    pairs: Share


class Config(Settings):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    preset: Preset
    name: Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
    """The run writes to `results/<name>/`."""
    limit: PositiveInt | None
    """Run a trial in `results/<name>-trial/`: about this many rows and a few updates in every stage."""
    seed: NonNegativeInt
    seeds: list[NonNegativeInt]
    """Additional seeds with which each conclusion generator is trained; the report gives the spread."""
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]]
    """Lists of values by dotted config key. The target `sweep` builds one run for each combination."""
    precision: TrainingPrecision
    inference_precision: Precision | None
    """Overrides `precision` for candidates, pairs, `conclude` and `reframe`. int8 needs a CPU."""

    data: Data
    mirror: DirectoryPath | None
    """A directory that holds `<source>/<file>`, to use instead of downloads."""
    paths: dict[str, Path]
    """The user's file or directory, keyed by a source's name or by the kind of data that it contains."""
    models: Models

    split: SplitSettings
    span_agreement: SpanAgreement
    frame_corpus: FrameCorpusSettings
    weak_frame_labels: bool
    """Also train the frame classifier on the training conclusions, under their mapped frame."""
    mapping: MappingSettings
    frame_terms: TermSettings
    classifiers: Classifiers

    systems: dict[SystemName, UserSystem]
    """The user's systems, to compare with the built-in ones."""
    with_paper_systems: bool
    """Whether the run has the papers' systems: the `variants`, ENTRUST and its baselines."""
    variants: Annotated[list[Variant], Field(min_length=1)]
    generator: GeneratorSettings
    frame_decoding: FrameDecodingSettings
    smoothing: SmoothingSettings
    decoding: DecodingSettings
    premise_bertscore: BertScoreSettings
    gruen: GruenSettings
    rerank: RerankSettings
    bertscore: BertScoreSettings
    best_conclusions: BestConclusionSettings
    novelty: NonNegativeFloat
    """The merit that `best` adds to a conclusion whose words are all new. It lowers validity."""
    min_frame_fit: Annotated[float, Field(ge=0, le=1)]
    """`conclude` notes a requested generic frame whose probability for the premise is below this."""
    novelty_curve: CurveSettings
    steering: SteeringSettings

    post_share: Annotated[float, Field(gt=0, le=1)]
    """The share of the forum posts that is read, as a seeded sample."""
    dev_shares: DevShares
    premises: PremiseSettings
    pairs: PairSettings
    reframer: ReframerSettings
    max_characters: PositiveInt
    """The maximum length of a text to reframe. A longer one is rejected."""
    emotion: Emotion
    """The target emotion: the control code, and the emotion that LEXREP and GST prefer."""
    sampling: SamplingSettings
    selection: SelectionSettings
    lexrep: LexrepSettings
    gst: GstSettings
    best_reframing: BestReframingSettings
    judges: JudgeSettings

    study: StudySettings
    judge: ValidityJudgeSettings

    validation_rows: PositiveInt
    """The size of the seeded samples of SWORDS and ArgKP on which the large models are validated."""
    resamples: Annotated[int, Field(ge=100)]
    """The number of resamples for each bootstrap interval and randomization test."""

    shards: PositiveInt
    """The number of jobs for each scattered step. It changes no result."""
    gpus: PositiveInt
    """The number of GPUs, on one node, that train a generator or a reframer."""
    checkpoint_seconds: NonNegativeFloat
    tracker: TrackerName | None
    """The accelerate tracker to which every training logs. It changes no result."""
    resources: Resources

    @property
    def conclusion_registry(self) -> ConclusionRegistry:
        return ConclusionRegistry(
            variants=self.variants if self.with_paper_systems else [],
            **self._describe_user_systems("conclusions"),
        )

    @property
    def reframing_registry(self) -> ReframingRegistry:
        return ReframingRegistry(
            drop_unedited=self.selection.drop_unedited,
            with_paper_systems=self.with_paper_systems,
            **self._describe_user_systems("reframing"),
        )

    @property
    def base_models(self) -> dict[str, str]:
        """The pretrained model of each role, including the in-process models of the user's systems."""
        return dict(self.models) | {
            get_model_role(name): system.model
            for name, system in self.systems.items()
            if system.model and not system.base_url
        }

    def _describe_user_systems(self, task: str) -> dict[str, Any]:
        systems = {name: system for name, system in self.systems.items() if system.task == task}
        return {
            "external": tuple(name for name, system in systems.items() if system.outputs),
            "prompted": {name: system.prompting for name, system in systems.items() if system.model},
        }

    @field_validator("variants")
    @classmethod
    def _reject_duplicate_variants(cls, variants: list[Variant]) -> list[Variant]:
        names = [variant.name for variant in variants]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{repeated[0]} is listed twice; give one entry all of its rerankings")
        return variants

    @field_validator("sweep")
    @classmethod
    def _validate_sweep(cls, sweep: dict[str, list[Any]]) -> dict[str, list[Any]]:
        for key, values in sweep.items():
            if key.partition(".")[0] in ("name", "sweep"):
                raise ValueError(f"{key} cannot be swept")
            if repeated := [value for value in values if values.count(value) > 1]:
                raise ValueError(f"{key} lists {repeated[0]} twice")
        return sweep

    @model_validator(mode="after")
    def _validate_sources(self) -> Self:
        for name in [*self.data.sources, *self.paths]:
            if name not in load_source_table():
                hint = _format_suggestion(name, list(load_source_table()))
                raise ValueError(f"there is no source {name}. {hint} Your own data goes under `paths`.")
        for name, path in self.paths.items():
            if name not in self.data.sources:
                used = ", ".join(self.data.sources)
                raise ValueError(f"paths.{name} would be ignored: this run's sources are {used}")
            if not path.exists():
                raise ValueError(f"paths.{name}: {path} does not exist")
        return self


def load_config(overrides: Mapping[str, Any]) -> Config:
    """Merge `overrides` into the selected preset, and that into the preset `paper`."""
    preset = overrides.get("preset", "demo")
    if preset not in get_args(Preset):
        raise InputError(
            f"config: there is no preset {preset}. {_format_suggestion(str(preset), get_args(Preset))}"
        )
    layers = [
        *map(_read_preset, ["paper", *BASE_PRESETS.get(preset, ()), preset]),
        {"preset": preset, "name": preset},
        _derive_default_models(overrides),
        overrides,
    ]
    if isinstance(paths := overrides.get("paths"), Mapping):
        layers += [{"data": USER_DATA_SETTINGS[kind]} for kind in paths if kind in USER_DATA_SETTINGS]
    values: Any = reduce(merge_settings, layers)
    values["inference_precision"] = values["inference_precision"] or values["precision"]
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        raise InputError("\n".join(map(_format_error, error.errors()))) from None


def _derive_default_models(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The model of each role in `DEFAULT_MODEL_ROLES` whose fallback role is set in `overrides`."""
    user_models = models if isinstance(models := overrides.get("models"), Mapping) else {}
    return {
        "models": {
            role: user_models[fallback_role]
            for role, fallback_role in DEFAULT_MODEL_ROLES.items()
            if fallback_role in user_models
        }
    }


def _read_preset(name: str) -> Any:
    return read_yaml(locate_resource("presets") / f"{name}.yaml")


def merge_settings(base: Any, override: Any) -> Any:
    """Merge mappings recursively. Any other value of `override`, a list too, replaces `base`."""
    if not (isinstance(base, Mapping) and isinstance(override, Mapping)):
        return override
    return {**base, **{key: merge_settings(base.get(key), value) for key, value in override.items()}}


def _format_error(error: ErrorDetails) -> str:
    location = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        *parents, key = error["loc"]
        return (
            f"config: {location} is no setting. {_format_suggestion(str(key), _list_section_keys(parents))}"
        )
    if error["type"] == "value_error":
        return f"config: {location and location + ': '}{error['ctx']['error']}"
    return f"config: {location} is {error['input']!r}. {error['msg']}."


def _list_section_keys(location: list[str | int]) -> list[str]:
    section: Any = Config
    for key in location:
        # The last type argument of a list or a mapping is the type of its values.
        section = get_args(section)[-1] if get_args(section) else section.model_fields[key].annotation
    return list(section.model_fields) if issubclass(section, BaseModel) else []


def _format_suggestion(word: str, choices: list[str] | tuple[str, ...]) -> str:
    matches = get_close_matches(word, choices, n=1)
    return f"Did you mean {matches[0]}?" if matches else f"Choose from: {', '.join(choices)}."


if __name__ == "__main__":
    print(json.dumps(Config.model_json_schema(), indent=2))
