"""The lexical replacement baseline (section 5.1)."""

from collections.abc import Sequence
from functools import cached_property

from argframe import artifacts
from argframe.data.marked import MarkedText
from argframe.models.masked_lm import MaskFiller
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.mask_filling import substitute_words
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Reframing
from argframe.reframing.settings import LexrepSettings
from argframe.reframing.span_words import find_words_within
from argframe.row_counts import RowCounts


def replace_marked_words(
    items: Sequence[MarkedText], lexicon: Lexicon, model: MaskFiller, filler_count: int, emotion: str
) -> list[str]:
    """Replace each marked word by the likeliest other filler with `emotion`, or else by the likeliest."""

    def select_filler(word: str, candidates: list[str]) -> str | None:
        preferred = [filler for filler in candidates if emotion in lexicon.get_emotions(filler)]
        return next(iter(preferred or candidates), None)

    gaps = [(item.text, find_words_within(item.text, item.spans)) for item in items]
    return [text for text, _ in substitute_words(gaps, model, filler_count, select_filler)]


class LexrepPipeline(ReframingPipeline):
    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        filler_count = self.get_setting("lexrep", LexrepSettings).fillers
        emotion = self.get_setting("emotion", str)
        texts = replace_marked_words(items, self._lexicon, self._model, filler_count, emotion)
        return list(map(Reframing.from_text, items, texts, strict=True))

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon.from_file(self.get_path(artifacts.LEXICON))

    @cached_property
    def _model(self) -> MaskFiller:
        return MaskFiller(self.get_base_model("masked_lm"), self.get_precision("precision"))
