"""Stemmed ROUGE F1."""

import sys
from functools import lru_cache

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

CACHE_SIZE = 2**15
_TOKENIZER = DefaultTokenizer(use_stemmer=True)
_SCORER = RougeScorer(["rouge1", "rougeL"], use_stemmer=True)


def compute_rouge(candidate: str, reference: str) -> dict[str, float]:
    """`rouge1` and `rougeL`, from 0 to 1."""
    return {name: float(score.fmeasure) for name, score in _SCORER.score(reference, candidate).items()}


@lru_cache(CACHE_SIZE)
def stem_words(text: str) -> tuple[str, ...]:
    """Return the stemmed tokens that ROUGE compares."""
    # Interning keeps the cache small.
    return tuple(map(sys.intern, _TOKENIZER.tokenize(text)))
