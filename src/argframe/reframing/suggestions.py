"""The detected spans of a text, and their alternative wordings for an editor to choose from."""

from typing import Literal, Self

from argframe.records import Record
from argframe.reframing.edits import Alternative, shift_edits

Category = Literal["loaded", "fear", "listed phrase", "marked"]


class DetectedSpan(Record):
    start: int
    end: int
    """Character offsets into the text."""
    text: str
    score: float | None
    """The detector's probability that the span is loaded, or null if the detector did not read it."""
    category: Category


class Suggestion(DetectedSpan):
    alternatives: list[Alternative]
    """At most three, best first. The command line applies the first if it is safe."""

    def shift_offsets(self, offset: int) -> Self:
        alternatives = [
            alternative.model_copy(update={"edits": shift_edits(alternative.edits, offset)})
            for alternative in self.alternatives
        ]
        return self.model_copy(
            update={"start": self.start + offset, "end": self.end + offset, "alternatives": alternatives}
        )
