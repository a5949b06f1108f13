"""The interface of a system that reframes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from argframe.data.marked import MarkedText
from argframe.reframing.confinement import confine_edits
from argframe.reframing.edits import Rewrite
from argframe.reframing.records import Reframing
from argframe.row_counts import RowCounts
from argframe.systems import Pipeline


class ReframingPipeline(Pipeline, ABC):
    @abstractmethod
    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        """Return one reframing for each item, as the report measures it."""

    def propose_edits(self, items: Sequence[MarkedText]) -> list[Rewrite]:
        """Return edits for a user's document, in which nothing outside the spans may change."""
        return [
            Rewrite(confine_edits(output.text, output.spans, output.reframed))
            for output in self.reframe_texts(items, RowCounts())
        ]
