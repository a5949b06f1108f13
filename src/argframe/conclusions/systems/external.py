"""A system that ran elsewhere, and whose conclusions for the test arguments are in a file."""

from collections.abc import Sequence

from argframe import artifacts
from argframe.conclusions.pipeline import ConclusionPipeline, Generation
from argframe.data.arguments import Argument
from argframe.data.system_outputs import read_system_outputs
from argframe.systems import get_outputs_source
from argframe.text import collapse_whitespace


class ExternalPipeline(ConclusionPipeline):
    def generate_conclusions(self, arguments: Sequence[Argument]) -> list[Generation]:
        """`arguments` must be the whole test set, as the file's ids are checked against theirs."""
        source = self.get_path(artifacts.SOURCE(get_outputs_source(self.name)))
        ids = [argument.id for argument in arguments]
        is_trial = self.get_setting("limit", object) is not None
        texts = read_system_outputs(source, "conclusion", ids, allow_unknown_ids=is_trial)
        return [Generation(collapse_whitespace(texts[argument_id])) for argument_id in ids]
