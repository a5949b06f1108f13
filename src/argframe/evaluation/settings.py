"""Settings of the metrics and of the judge."""

from pydantic import NonNegativeInt, PositiveInt

from argframe.data.settings import Share
from argframe.records import Settings


class BertScoreSettings(Settings):
    layer: PositiveInt
    baseline: str | None
    """The model, as bert-score names it, whose published baseline rescales the score; null for raw scores."""


class CalibrationSettings(Settings):
    derived_from: NonNegativeInt
    """The number of training arguments from which examples are derived."""
    key_point_pairs: NonNegativeInt
    """The number of labelled pairs from the training split of `data.key_points`."""
    use_ratings: bool
    """Take the majority votes of the study's single conclusions as labels."""
    held_out: Share
    """The share of the labels, in whole topics, that is held out to test the judge."""


class ValidityJudgeSettings(Settings):
    calibration: CalibrationSettings
    max_arguments: PositiveInt | None
    """Judge a seeded sample of the test arguments."""
