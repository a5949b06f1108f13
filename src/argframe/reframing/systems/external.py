"""Systems whose outputs for the test texts are read from files."""

from collections.abc import Sequence
from typing import cast

from argframe import artifacts
from argframe.data.entrust_release import Task, read_task
from argframe.data.marked import MarkedText
from argframe.data.system_outputs import read_system_outputs
from argframe.records import read_records
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Reframing
from argframe.row_counts import RowCounts
from argframe.systems import get_outputs_source


class ExternalPipeline(ReframingPipeline):
    """A user's table, which has a row for each input of every task."""

    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        source = self.get_path(artifacts.SOURCE(get_outputs_source(self.name)))
        files = (
            self.get_path(artifacts.REFRAMING_INPUTS(task)) for task in self.get_setting("tasks", list[str])
        )
        ids = [item.id for file in files for item in read_records(file, MarkedText)]
        is_trial = self.get_setting("limit", object) is not None
        texts = read_system_outputs(source, "reframed", ids, allow_unknown_ids=is_trial)
        return [Reframing.from_text(item, texts[item.id]) for item in items]


class ReleasedPipeline(ReframingPipeline):
    """The released outputs of a system of ENTRUST's authors, or their human rewrites."""

    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        source = self.get_path(artifacts.SOURCE(self.get_setting("data.reframing_test", str)))
        # An id is the task's name and a number.
        inputs, outputs = read_task(source, cast(Task, items[0].id.partition("-")[0]))
        texts = dict(zip((item.id for item in inputs), outputs[self.name], strict=True))
        return [Reframing.from_text(item, texts[item.id]) for item in items]
