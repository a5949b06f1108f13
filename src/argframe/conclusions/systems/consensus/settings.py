"""Settings of the system `best`."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from argframe.conclusions.settings import GeneratorSettings
from argframe.models.settings import SearchSettings
from argframe.records import Settings


class CandidateSettings(Settings):
    search: SearchSettings
    """Its outputs are candidates; its `max_tokens` and `no_repeat_ngram` also hold for the samples."""
    samples: PositiveInt
    """The number of samples. They are candidates, and the references for every candidate's consensus."""
    top_k: PositiveInt
    temperature: PositiveFloat
    frame_strength: NonNegativeFloat
    """The α of additive frame decoding, which applies if a generic frame is requested by name."""
    rare_count: PositiveInt
    """The minimum of a token's total count over all frames, so that a rare token indicates no frame."""


class ChoiceSettings(Settings):
    """Merit is in the unit of consensus: a candidate's mean ROUGE-1 against the samples, from 0 to 1."""

    shortlist: PositiveInt
    """The maximum number of candidates that the verifier reads."""
    faithfulness: Annotated[float, Field(gt=0, le=1)]
    """The verifier's probability at which a candidate passes."""
    frame: NonNegativeFloat
    """The weight of the probability of the requested generic frame."""


class BestConclusionSettings(Settings):
    generator: GeneratorSettings
    drawing: CandidateSettings
    choice: ChoiceSettings


class SteeringSettings(Settings):
    premises: PositiveInt
    """How many test premises get a conclusion under each of their likeliest generic frames."""


class CurveSettings(Settings):
    values: list[NonNegativeFloat]
    """The values of `novelty`."""
    arguments: PositiveInt
    """The number of test arguments that are judged at each value."""
