"""The settings for a run's data sources, base models and job resources."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from argframe.prompting.specs import PromptedSystem, Server, check_base_url
from argframe.records import Settings

USER_DATA_SETTINGS: dict[str, dict[str, str | list[str]]] = {
    "arguments": {"arguments": "arguments"},
    "frames": {"frames": ["frames"]},
    "premises": {"premises": "premises"},
    "lexicon": {"lexicon": "lexicon"},
    "phrases": {"phrases": "phrases"},
    "texts": {"reframing_test": "texts"},
    "labels": {"labels": "labels"},
    "ratings": {"ratings": "ratings"},
}
"""For each key under `paths`, the values that it sets under `data`."""
DEFAULT_MODEL_ROLES = {
    "best_generator": "generator",
    "steering_classifier": "frame_classifier",
}
"""A role (key) defaults to the user's model for another role (value), which avoids a further download."""

BUNDLED_SOURCES = (
    "marked_sentences",
    "labelled_edits",
    "conclusion_prompt",
    "reframing_prompt",
    "alternatives_prompt",
)
"""The sources of every run. An entry under `paths` replaces one."""


class Data(Settings):
    """The source, from `resources/sources.yaml`, for each kind of data."""

    arguments: str
    frames: Annotated[list[str], Field(min_length=1)]
    cola: str
    units: str
    posts: str
    premises: str | None
    """A source of premises that replaces those extracted from `units` and `posts`."""
    lexicon: str
    phrases: str
    reframing_test: str
    bias_marks: str
    """News sentences with marked words, in the format of BABE."""
    substitutes: str
    """Rated substitutes, in the format of SWORDS."""
    word_ratings: str
    """Valence and arousal, in the format of Warriner's norms."""
    key_points: str
    """Arguments matched to key points, in the format of ArgKP."""
    labels: str | None
    """Conclusions labelled for validity and novelty, to calibrate the judge."""
    ratings: str | None
    """Set automatically if there are returned ratings."""

    @property
    def fear_lexicon(self) -> str:
        """The source of the fear words. The connotation lexicon has no verbs, so ENTRUST §5 takes NRC's."""
        return "nrc_lexicon" if self.lexicon == "connotation_lexicon" else self.lexicon

    @property
    def sources(self) -> list[str]:
        premise_sources = [self.premises] if self.premises else [self.units, self.posts]
        reframing = [
            *premise_sources,
            *dict.fromkeys([self.lexicon, self.fear_lexicon]),
            self.phrases,
            self.reframing_test,
        ]
        return [
            self.arguments,
            *self.frames,
            self.cola,
            *reframing,
            *(self.bias_marks, self.substitutes, self.word_ratings, self.key_points),
            *BUNDLED_SOURCES,
            *filter(None, [self.labels, self.ratings]),
        ]


class Models(Settings):
    """The pretrained model for each role: a hub name, `name@revision`, or a local directory."""

    generator: str
    best_generator: str
    word_vectors: str
    frame_classifier: str
    steering_classifier: str
    conclusion_verifier: str
    stance_classifier: str
    frame_regressor: str
    cola_classifier: str
    gruen_lm: str
    premise_bertscore: str
    bertscore: str
    unit_classifier: str
    masked_lm: str
    reframer: str
    gst: str
    entailment: str
    detector: str
    edit_verifier: str
    instruction: str
    similarity: str
    meaning_judge: str
    fluency_judge: str
    validity_judge: str
    relatedness_judge: str


SystemName = Annotated[str, Field(pattern=r"^[A-Za-z][\w-]*$")]


class UserSystem(Settings):
    task: Literal["conclusions", "reframing"]
    outputs: Path | None = None
    """A table of `id` and `conclusion`, or of `id` and `reframed`, with a row for each test input."""
    model: str | None = None
    """An instruction model: a hub name or a local directory or, with `base_url`, the server's name for it."""
    base_url: Annotated[str, AfterValidator(check_base_url)] | None = None
    """An OpenAI-compatible server, which receives the test texts."""
    prompt: Path | None = None
    """A prompt file that replaces the one of `prompted`."""

    @property
    def prompting(self) -> PromptedSystem | None:
        if not self.model:
            return None
        server = Server(model=self.model, base_url=self.base_url) if self.base_url else None
        return PromptedSystem(server=server, has_prompt=self.prompt is not None)

    @model_validator(mode="after")
    def _validate_kind(self) -> Self:
        if bool(self.outputs) == bool(self.model):
            raise ValueError("give either outputs or model")
        if self.outputs and (self.base_url or self.prompt):
            raise ValueError("base_url and prompt go with model, not with outputs")
        return self


class ResourceRequest(Settings):
    threads: PositiveInt
    mem_mb: PositiveInt
    runtime: PositiveInt
    """In minutes. Memory and runtime are those of the first attempt, and grow with each retry."""
    gpu: bool
    """Whether the job requests a GPU. If not, no GPU is visible to it."""


class Resources(Settings):
    """The resource request of each kind of job."""

    light: ResourceRequest
    """Downloads and cheap steps. All except `clean_posts` run on the host of the Snakemake process."""
    inference: ResourceRequest
    classifier_training: ResourceRequest
    """Also used for GST's language model."""
    generator_training: ResourceRequest
    reframer_training: ResourceRequest
