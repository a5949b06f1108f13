"""Settings of conclusion generation."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveInt

from argframe.models.settings import SearchSettings, Share, TrainingSettings
from argframe.records import Settings


class LengthSettings(Settings):
    source_tokens: Annotated[int, Field(ge=32)]
    tokens_per_block: PositiveInt
    """Added to `source_tokens` for each frame in the input."""
    target_tokens: Annotated[int, Field(ge=2)]


class GeneratorSettings(Settings):
    lengths: LengthSettings
    training: TrainingSettings


class FrameDecodingSettings(Settings):
    """Eq. 1."""

    gain: NonNegativeFloat
    """1 in the paper, 0.5 in its code."""
    in_training: bool
    """The paper applies it only at decoding, its code in training too."""


class SmoothingSettings(Settings):
    """Eq. 3."""

    strength: Annotated[float, Field(ge=0, le=0.25)]
    """λ. The two factors can each double it, and the result must stay a probability."""
    frequency_weight: Share
    """δ"""
    frame_weight: Share
    """ψ"""


class DecodingSettings(Settings):
    plain: SearchSettings
    candidates: SearchSettings
    """The wider search whose outputs are reranked, together with the plain one."""


class GruenSettings(Settings):
    unrelated_quantile: Share
    """Adjacent sentences are unrelated if their distance exceeds this quantile in the training premises."""


class RerankSettings(Settings):
    loss: Literal["absolute", "squared"]
    """Absolute error in the paper, least squares in its code."""
