"""Find word offsets, and relate them to spans."""

from collections.abc import Iterable, Sequence

from argframe.data.marked import Span, is_inline_gap
from argframe.reframing.lexicon import Lexicon
from argframe.text import WORD


def find_word_spans(text: str) -> list[Span]:
    return [match.span() for match in WORD.finditer(text)]


def find_words_within(text: str, spans: Sequence[Span]) -> list[Span]:
    """Return the offsets of the whole words that overlap one of `spans`."""
    return [(a, b) for a, b in find_word_spans(text) if any(a < end and start < b for start, end in spans)]


def find_emotion_words(text: str, lexicon: Lexicon, emotion: str) -> list[Span]:
    return [
        (start, end)
        for start, end in find_word_spans(text)
        if emotion in lexicon.get_emotions(text[start:end])
    ]


def merge_spans(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """Merge the spans that overlap or are separated only by spaces."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and is_inline_gap(text[merged[-1][1] : start]):
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return tuple(merged)


def widen_span(text: str, span: Span, word_count: int) -> Span:
    """Add `word_count` words on each side, or the rest of the text if it has no further word."""
    words = find_word_spans(text)
    starts = [start for start, end in reversed(words) if end <= span[0]]
    ends = [end for start, end in words if span[1] <= start]
    return (
        starts[word_count - 1] if len(starts) > word_count else 0,
        ends[word_count - 1] if len(ends) > word_count else len(text),
    )
