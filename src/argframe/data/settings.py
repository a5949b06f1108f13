"""Settings for reading and splitting the corpora, and for mapping and counting frames."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from argframe.records import Settings

SpanAgreement = Literal["identical", "overlap"]
"""When two Media Frames coders agree: if their spans are identical, or wherever they overlap."""

Share = Annotated[float, Field(gt=0, lt=1)]


class SplitSettings(Settings):
    seed: int
    """The seed that selects the held-out topics."""
    dev: Share
    """The share of the arguments that is used for early stopping."""
    omega: Share
    """The share on which the rerank weights are fitted."""
    test: Share
    """The share on which results are reported."""

    @model_validator(mode="after")
    def _validate_total_share(self) -> Self:
        if round(self.dev + self.omega + self.test, 9) >= 1:
            raise ValueError("dev, omega and test must add up to less than 1, to leave some for training")
        return self


class FrameCorpusSettings(Settings):
    dev: Annotated[float, Field(gt=0, lt=0.5)]
    test: Annotated[float, Field(gt=0, lt=0.5)]


class MappingSettings(Settings):
    """A label has no frame if its best cosine is at most `threshold` and its spread at most `spread`."""

    threshold: float
    topic_threshold: float
    """The threshold of the second attempt, which embeds the topic and the label."""
    spread: float
    """The best cosine minus the worst."""


class TermSettings(Settings):
    count: Literal["tokens", "texts"]
    """Count every occurrence of a token (as in the paper), or one per text (as in its code)."""
    with_arguments: bool
    """Also count the training arguments, under their mapped frame."""
