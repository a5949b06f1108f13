"""Settings of a study."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from argframe.records import Settings
from argframe.text import fold_case

Name = Annotated[str, Field(pattern=r"^[A-Za-z][\w.-]*$")]
"""It is used in file names, and begins with a letter so that no spreadsheet parses it as a number."""


class Sample(Settings):
    systems: list[str] | None
    """Null selects the design's default systems."""
    items: NonNegativeInt
    """The number of test arguments, or of texts for each task. 0 disables the design."""


class PairSample(Settings):
    systems: list[tuple[str, str]] | None
    """Null pairs each system with its previous step."""
    items: NonNegativeInt


class Panel(Settings):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    raters: list[Name]
    ratings_per_item: PositiveInt

    @model_validator(mode="after")
    def _validate_raters(self) -> Self:
        if len(set(map(fold_case, self.raters))) < len(self.raters):
            raise ValueError("two raters have the same name")
        if self.ratings_per_item > len(self.raters):
            raise ValueError(
                f"ratings_per_item ({self.ratings_per_item}) is above the rater count ({len(self.raters)})"
            )
        return self


class StudySettings(Settings):
    name: Name | None
    """Ratings count only if their packet had this name. Null means `study-<the run's name>`."""
    panel: Panel
    single: Sample
    pairs: PairSample
    reframing: Sample
