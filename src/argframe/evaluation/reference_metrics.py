"""The reported metrics of a conclusion against its reference. No fitting job imports this module."""

from collections.abc import Sequence

from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.rouge import compute_rouge


def compute_reference_metrics(pairs: Sequence[tuple[str, str]], scorer: BertScorer) -> list[dict[str, float]]:
    """`rouge1`, `rougeL` and `bertscore` of (candidate, reference) pairs, with 1 for a perfect match."""
    matches = scorer.score_pairs(pairs)
    return [
        compute_rouge(*pair) | {"bertscore": match.f1} for pair, match in zip(pairs, matches, strict=True)
    ]
