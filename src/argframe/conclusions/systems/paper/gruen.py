"""GRUEN (Zhu and Bhat 2020): grammaticality, non-redundancy and focus. Coherence was never released."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from argframe.conclusions.systems.paper.focus import compute_sentence_distance
from argframe.models.classifier import Classifier
from argframe.models.embeddings import Embedder
from argframe.models.unmasked_perplexity import UnmaskedPerplexity
from argframe.records import Record
from argframe.stop_words import extract_content_words

PENALTY = 0.1


class Grade(Record):
    perplexity: float
    acceptability: float
    """The CoLA model's logit."""


class Grades(Record):
    version: int = 1
    sentences: dict[str, Grade]


def grade_sentences(
    sentences: Sequence[str], perplexity: UnmaskedPerplexity, acceptability: Classifier
) -> dict[str, Grade]:
    rows = zip(sentences, perplexity(sentences), acceptability.compute_logits(sentences), strict=True)
    return {
        sentence: Grade(perplexity=value, acceptability=logits["acceptable"])
        for sentence, value, logits in rows
    }


def compute_grammaticality(perplexity: float, acceptability: float) -> float:
    """G = max(0, (exp(−ppl/2) + cola)/8 + 0.5), from the sentences' mean perplexity and mean CoLA logit."""
    return max(0.0, (math.exp(-perplexity / 2) + acceptability) / 8 + 0.5)


def count_redundancy_flags(first: str, second: str) -> int:
    """Return 4 if one sentence contains the other, otherwise 1 for each of four kinds of overlap."""
    if first in second or second in first:
        return 4
    first_words, second_words = first.split(), second.split()
    fewer_words, more_words = sorted((len(first_words), len(second_words)))
    if more_words < 5:
        return 0
    shorter, longer = sorted((first, second), key=len)
    shared_words = sum(word in second_words for word in first_words)
    flags = (Levenshtein.distance(first, second) < 0.6 * len(longer)) + (shared_words > 0.8 * fewer_words)
    # The longest common substring is slow to find. To count, it must span the middle of the shorter
    # sentence, or contain enough words, all but two of which are shared.
    margin = math.ceil(0.2 * len(shorter))
    if shorter[margin:-margin] not in longer and shared_words + 2 <= 0.8 * fewer_words:
        return flags
    match = SequenceMatcher(None, first, second, autojunk=False).find_longest_match()
    common = first[match.a : match.a + match.size]
    return flags + (len(common) > 0.8 * len(shorter)) + (len(common.split()) > 0.8 * fewer_words)


def compute_gruen(grammar: float, flags: int, unfocused: bool) -> float:
    """clip(G + R + F, 0, 1), with R = −0.1 per flag and F = −0.1 if any adjacent sentences are unrelated."""
    return min(1.0, max(0.0, grammar - PENALTY * flags - PENALTY * unfocused))


@dataclass(frozen=True)
class Gruen:
    perplexity: UnmaskedPerplexity
    acceptability: Classifier
    embedder: Embedder
    unrelated_distance: float
    graded: Mapping[str, Grade] = field(default_factory=dict)
    """Precomputed grades from the same two models, by sentence."""

    def score_texts(self, texts: Sequence[Sequence[str]]) -> list[float]:
        """Score `texts`, each a list of sentences. Shared sentences, such as a premise's, are graded once."""
        distinct = list(dict.fromkeys(sentence for text in texts for sentence in text))
        ungraded = [sentence for sentence in distinct if sentence not in self.graded]
        grades = {**self.graded, **grade_sentences(ungraded, self.perplexity, self.acceptability)}
        vectors = self.embedder.embed_words(
            word for sentence in distinct for word in extract_content_words(sentence)
        )
        count_flags = cache(count_redundancy_flags)

        @cache
        def is_unrelated(first: str, second: str) -> bool:
            return (compute_sentence_distance(first, second, vectors) or 0.0) > self.unrelated_distance

        def score_text(text: Sequence[str]) -> float:
            grammar = compute_grammaticality(
                fmean(grades[sentence].perplexity for sentence in text),
                fmean(grades[sentence].acceptability for sentence in text),
            )
            repeats = sum(count_flags(*pair) for pair in combinations(text, 2))
            return compute_gruen(grammar, repeats, any(is_unrelated(*pair) for pair in pairwise(text)))

        return [score_text(text) if text else 0.0 for text in texts]
