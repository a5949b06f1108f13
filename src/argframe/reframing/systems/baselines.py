"""The copy baseline, which shows that similarity alone rewards an unchanged text."""

from collections.abc import Sequence

from argframe.data.marked import MarkedText
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Reframing
from argframe.row_counts import RowCounts


class CopyPipeline(ReframingPipeline):
    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        return [Reframing.from_text(item, item.text) for item in items]
