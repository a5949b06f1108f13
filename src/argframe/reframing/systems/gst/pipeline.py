"""Rebuild each text from its content and retrieved attribute words."""

from collections.abc import Sequence
from functools import cached_property

from argframe import artifacts
from argframe.data.marked import MarkedText
from argframe.models.causal_lm import CausalModel
from argframe.records import read_records
from argframe.reframing.edits import splice_words
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Reframing
from argframe.reframing.settings import GstSearchSettings
from argframe.reframing.span_words import find_words_within
from argframe.reframing.systems.gst.examples import StyledSentence, delete_spans, retrieve_attributes
from argframe.reframing.systems.gst.model_input import encode_gst_prompt
from argframe.row_counts import RowCounts


class GstPipeline(ReframingPipeline):
    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        settings = self.get_setting("gst.search", GstSearchSettings)
        texts = transfer_style(items, self._corpus, self._model, settings, row_counts)
        return list(map(Reframing.from_text, items, texts, strict=True))

    @cached_property
    def _corpus(self) -> list[StyledSentence]:
        return list(read_records(self.get_path(artifacts.EXAMPLES("gst", "train")), StyledSentence))

    @cached_property
    def _model(self) -> CausalModel:
        return CausalModel(self.get_path(artifacts.GST_MODEL), self.get_precision("precision"))


def transfer_style(
    items: Sequence[MarkedText],
    corpus: Sequence[StyledSentence],
    model: CausalModel,
    settings: GstSearchSettings,
    row_counts: RowCounts,
) -> list[str]:
    """An item without spans is returned unchanged."""
    tokenizer = model.tokenizer
    marked = [item for item in items if item.spans]
    contents = [delete_spans(item.text, find_words_within(item.text, item.spans)) for item in marked]
    prompts = [
        encode_gst_prompt(tokenizer, attributes, content, model.context_length - settings.max_tokens)
        for attributes, content in zip(retrieve_attributes(contents, corpus), contents, strict=True)
    ]
    continuations = model.generate_continuations(prompts, settings.beams, settings.max_tokens)
    row_counts.read += len(items)
    truncated_count = sum(ids[-1] != tokenizer.eos_token_id for ids in continuations)
    row_counts.record_changed(f"output stopped at {settings.max_tokens} tokens", truncated_count)
    texts = (str(tokenizer.decode(ids, skip_special_tokens=True)) for ids in continuations)
    return [splice_words(item.text, next(texts)) if item.spans else item.text for item in items]
