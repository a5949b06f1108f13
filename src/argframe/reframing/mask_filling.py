"""Replace words through a masked language model, one at a time from left to right."""

from collections.abc import Callable, Sequence

from argframe.data.marked import Span
from argframe.models.masked_lm import MaskFiller
from argframe.reframing.edits import match_case
from argframe.reframing.records import Swap

FillerSelector = Callable[[str, list[str]], str | None]
"""Selects one of a word's candidate fillers, or returns None to keep the word."""


def substitute_words(
    texts: Sequence[tuple[str, Sequence[Span]]],
    model: MaskFiller,
    filler_count: int,
    select_filler: FillerSelector,
) -> list[tuple[str, list[Swap]]]:
    """Replace the words at each text's spans. The context of a gap includes the earlier fillers."""
    current_texts = [text for text, _ in texts]
    swaps: list[list[Swap]] = [[] for _ in texts]
    for span_index in range(max((len(spans) for _, spans in texts), default=0)):
        gaps = {}
        for row, (text, spans) in enumerate(texts):
            if span_index < len(spans):
                start, end = spans[span_index]
                length_change = len(current_texts[row]) - len(text)
                gaps[row] = (current_texts[row][: start + length_change], text[start:end], text[end:])
        predictions = model.fill_gaps([(before, after) for before, _, after in gaps.values()], filler_count)
        for (row, (before, word, after)), candidates in zip(gaps.items(), predictions, strict=True):
            if selected := select_filler(
                word, [filler for filler in candidates if filler.lower() != word.lower()]
            ):
                filler = match_case(word, selected)
                current_texts[row] = before + filler + after
                swaps[row].append(
                    Swap(span=(len(before), len(before + filler)), original=word, filler=filler)
                )
    return list(zip(current_texts, swaps, strict=True))
