"""The connotation-MLM parallel corpus (section 2)."""

from collections.abc import Iterator, Sequence

from argframe.models.masked_lm import MaskFiller
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.mask_filling import substitute_words
from argframe.reframing.records import Pair, Sentence
from argframe.reframing.settings import PairSettings
from argframe.reframing.span_words import find_word_spans
from argframe.row_counts import RowCounts


def build_pairs(
    premises: Sequence[Sentence],
    lexicon: Lexicon,
    model: MaskFiller,
    settings: PairSettings,
    row_counts: RowCounts,
) -> Iterator[Pair]:
    """Swap emotional words for fillers of other emotions. The altered text is the source."""

    def select_filler(word: str, fillers: list[str]) -> str | None:
        return next(
            (filler for filler in fillers if lexicon.get_emotions(filler) != lexicon.get_emotions(word)), None
        )

    row_counts.read += len(premises)
    eligible_premises, gaps = [], []
    for premise in premises:
        text = premise.text
        spans = [
            (start, end) for start, end in find_word_spans(text) if lexicon.get_emotions(text[start:end])
        ]
        if not spans:
            row_counts.record_dropped("no word with an emotion")
        elif not model.fits_context(text):
            row_counts.record_dropped("longer than the masked language model's window")
        else:
            eligible_premises.append(premise)
            gaps.append((text, spans[: settings.swaps]))
    altered = substitute_words(gaps, model, settings.fillers, select_filler)
    for premise, (source, swaps) in zip(eligible_premises, altered, strict=True):
        if not swaps:
            row_counts.record_dropped("no filler with other emotions")
            continue
        emotions = sorted({emotion for swap in swaps for emotion in lexicon.get_emotions(swap.original)})
        yield Pair(
            id=premise.id,
            thread=premise.thread,
            emotions=tuple(emotions),
            source=source,
            swaps=tuple(swaps),
            target=premise.text,
        )
