"""Settings of reframing."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from argframe.models.settings import Share, TrainingSettings
from argframe.records import Settings

Emotion = Literal["anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"]


class PremiseSettings(Settings):
    min_words: PositiveInt
    max_words: PositiveInt

    @model_validator(mode="after")
    def _validate_word_range(self) -> Self:
        if self.min_words > self.max_words:
            raise ValueError(f"min_words ({self.min_words}) is above max_words ({self.max_words})")
        return self


class PairSettings(Settings):
    swaps: PositiveInt
    """The maximum number of masked words in a sentence."""
    fillers: PositiveInt
    """The number of top-ranked tokens that are tried for each mask."""


class ReframerSettings(Settings):
    label_smoothing: Share
    max_examples: PositiveInt | None
    """Train on a seeded sample of this size, and validate on a dev sample of a tenth of it."""
    training: TrainingSettings


class SamplingSettings(Settings):
    top_k: Annotated[list[PositiveInt], Field(min_length=1)]
    """One candidate is sampled for each k. The systems without entailment use the first."""
    temperature: PositiveFloat
    no_repeat_ngram: NonNegativeInt
    extra_tokens: PositiveInt
    """The number of tokens by which an output may exceed its source."""


class SelectionSettings(Settings):
    drop_unedited: bool
    """Discard the candidates that keep all words of a marked span, unless none would remain."""


class LexrepSettings(Settings):
    fillers: PositiveInt


class AttributeSettings(Settings):
    keep_all_up_to: PositiveInt
    share: Annotated[float, Field(gt=0, le=1)]
    """GST trains on this shuffled share of the attributes if there are more than `keep_all_up_to`."""


class GstSearchSettings(Settings):
    beams: PositiveInt
    max_tokens: PositiveInt


class GstSettings(Settings):
    attributes: AttributeSettings
    max_examples: PositiveInt | None
    training: TrainingSettings
    search: GstSearchSettings


class JudgeSettings(Settings):
    entailment: Share
    """`meaning` requires an entailment probability above this in both directions."""
    perplexity_ratio: PositiveFloat
    """`fluent` requires at most this ratio of the output's perplexity to the input's."""
    alarm: str
    """`softening` is the decrease in the entailment margin of this hypothesis."""
    bias: str
    """`neutrality` is the decrease in the entailment margin of this hypothesis."""
