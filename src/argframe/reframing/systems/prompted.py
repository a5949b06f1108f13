"""An instruction model that gives each span's replacement after a few examples."""

from collections.abc import Sequence
from functools import cached_property

from argframe.data.marked import MarkedText
from argframe.models.instruction.interface import InstructionModel
from argframe.models.instruction.prompts import Prompt
from argframe.prompting.pipeline import load_instruction_model, load_prompt
from argframe.reframing.edits import Edit, Rewrite, overlaps_previous_edits
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Reframing
from argframe.reframing.replacement import create_replacement_edit
from argframe.reframing.span_prompting import PROMPT_FIELDS, Proposals, request_wordings
from argframe.row_counts import RowCounts


class PromptedPipeline(ReframingPipeline):
    SEPARATOR: str | None = None

    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        rewrites = self.propose_edits(items)
        row_counts.read += len(items)
        for item, rewrite in zip(items, rewrites, strict=True):
            row_counts.record_changed("a span is unchanged", len(rewrite.edits) < len(item.spans))
            for failure in sorted(set(rewrite.failures.values())):
                row_counts.record_changed(f"the reply for a span was {failure}")
        return list(map(Reframing.from_rewrite, items, rewrites, strict=True))

    def propose_edits(self, items: Sequence[MarkedText]) -> list[Rewrite]:
        rewrites = []
        for item, proposals in zip(items, self._request_wordings(items), strict=True):
            edits: list[Edit] = []
            for span, wordings in proposals.wordings.items():
                edit = create_replacement_edit(item.text, span, wordings[0]) if wordings else None
                if edit and not overlaps_previous_edits(edit, edits):
                    edits.append(edit)
            rewrites.append(Rewrite(edits, failures=proposals.failures))
        return rewrites

    def _request_wordings(self, items: Sequence[MarkedText]) -> list[Proposals]:
        prompt = self._prompt  # Read first, so that an invalid prompt is rejected before the model loads.
        return list(request_wordings(self._model, prompt, items, self.SEPARATOR))

    @cached_property
    def _prompt(self) -> Prompt:
        return load_prompt(self, PROMPT_FIELDS)

    @cached_property
    def _model(self) -> InstructionModel:
        return load_instruction_model(self)
