"""Score words by how loaded they are in their context, with the trained token classifier."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from argframe.data.marked import Span
from argframe.models.settings import Precision
from argframe.models.tagger import Tagger
from argframe.reframing.finders import DetectedWords, WordScores, get_span_score
from argframe.reframing.replacement import Replacement
from argframe.reframing.span_words import widen_span
from argframe.reframing.systems.substitution.settings import BestReframingSettings
from argframe.text import find_sentence_starts

COMPOUND_WORD = re.compile(r"(?!(?<=\w['’])s\b)[^\W_]+(?:(?:-|['’](?!s\b))[^\W_]+)*")
"""A hyphenated compound is one word, and a possessive ending is no part of its word."""
REPLACEMENT_CONTEXT_WORDS = 12


class LoadednessScorer:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._tagger = Tagger(directory, precision)

    def detect_words(self, texts: Sequence[str], settings: BestReframingSettings) -> list[DetectedWords]:
        """The model reads one sentence at a time, as in training."""
        bounds = [list(pairwise([*find_sentence_starts(text), len(text)])) for text in texts]
        sentences = [
            text[start:end].rstrip()
            for text, spans in zip(texts, bounds, strict=True)
            for start, end in spans
        ]
        rows = iter(self._score_sentences(sentences))
        detections = [DetectedWords({}, []) for _ in texts]
        for detection, spans in zip(detections, bounds, strict=True):
            for offset, _ in spans:
                scores = {(offset + start, offset + end): score for (start, end), score in next(rows).items()}
                detection.scores.update(scores)
                if compute_sentence_score(scores.values()) >= settings.sentence_loadedness:
                    detection.loaded.extend(
                        word for word, score in scores.items() if score >= settings.loadedness
                    )
        return detections

    def score_replacements(self, replacements: Sequence[Replacement]) -> list[float]:
        """The highest score among the words of each new wording in its context; 0 for a deletion."""
        excerpts: dict[Replacement, tuple[str, int]] = {}
        for replacement in replacements:
            text, (start, end), wording = replacement
            if wording:
                first, last = widen_span(text, (start, end), REPLACEMENT_CONTEXT_WORDS)
                excerpts[replacement] = text[first:start] + wording + text[end:last], start - first
        rows = self._score_sentences([excerpt for excerpt, _ in excerpts.values()])
        scores = {
            replacement: get_span_score(words, (offset, offset + len(replacement.wording)))
            for (replacement, (_, offset)), words in zip(excerpts.items(), rows, strict=True)
        }
        return [scores.get(replacement) or 0.0 for replacement in replacements]

    def _score_sentences(self, sentences: Sequence[str]) -> list[WordScores]:
        return list(map(average_token_scores, sentences, self._tagger.score_tokens(sentences), strict=True))


def compute_sentence_score(word_scores: Iterable[float]) -> float:
    """1 − Π (1 − pᵢ): the probability that some word is loaded, if the words are independent."""
    return 1 - math.prod(1 - score for score in word_scores)


def average_token_scores(text: str, tokens: Sequence[tuple[Span, float]]) -> WordScores:
    """Give each word the mean score of the tokens that overlap it."""
    starts, ends = [start for (start, _), _ in tokens], [end for (_, end), _ in tokens]
    return {
        word.span(): fmean(score for _, score in overlapping)
        for word in COMPOUND_WORD.finditer(text)
        if (overlapping := tokens[bisect_right(ends, word.start()) : bisect_left(starts, word.end())])
    }
