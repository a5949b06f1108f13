"""Find the spans of a text by the trained detector or by the paper's lexicon, and categorise them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from argframe.data.marked import Span
from argframe.reframing.detection import find_fear_spans, find_phrases
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.span_words import find_emotion_words, merge_spans
from argframe.reframing.suggestions import Category, DetectedSpan

type WordScores = dict[Span, float]


class DetectedWords(NamedTuple):
    scores: WordScores
    """Of every word of a text."""
    loaded: list[Span]


type WordDetector = Callable[[Sequence[str]], list[DetectedWords]]


@dataclass(frozen=True)
class SpanFinder:
    lexicon: Lexicon
    phrases: tuple[str, ...]
    detect_words: WordDetector | None = None
    """With the trained detector, `lexicon` only decides whether a span's category is fear."""

    def find_spans(self, texts: Sequence[str]) -> list[list[DetectedSpan]]:
        detections = (self.detect_words or self._look_up_words)(texts)
        return list(map(self._build_spans, texts, detections, strict=True))

    def _look_up_words(self, texts: Sequence[str]) -> list[DetectedWords]:
        return [DetectedWords({}, list(find_fear_spans(text, self.lexicon))) for text in texts]

    def _build_spans(self, text: str, words: DetectedWords) -> list[DetectedSpan]:
        listed = find_phrases(text, self.phrases)
        spans = []
        for start, end in merge_spans(text, [*words.loaded, *listed]):
            category: Category = (
                "fear" if find_emotion_words(text[start:end], self.lexicon, "fear") else "loaded"
            )
            if any(start <= first < end for first, _ in listed):
                category = "listed phrase"
            spans.append(
                DetectedSpan(
                    start=start,
                    end=end,
                    text=text[start:end],
                    score=get_span_score(words.scores, (start, end)),
                    category=category,
                )
            )
        return spans


def get_span_score(word_scores: WordScores, span: Span) -> float | None:
    """The highest score among the words that overlap `span`, or None if no scored word does."""
    return max(
        (score for (start, end), score in word_scores.items() if start < span[1] and span[0] < end),
        default=None,
    )
