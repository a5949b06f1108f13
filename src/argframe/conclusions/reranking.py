"""Conclusion reranking (section 4.3)."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.settings import RerankSettings
from argframe.conclusions.variants import Reranking
from argframe.records import Record

TARGET_METRICS = ("rouge1", "rougeL", "bertscore")
FRAME_SCORES = ("generic_frame", "specific_frame")


class Weight(Record):
    weight: float
    scale: float
    """The weight applies to score / scale. In Eq. 4 it is the score's largest absolute value on Ω."""


class Weights(Record):
    version: int = 2
    """Weights of version 1 were fitted on premise similarities that lack BERTScore's prefix space."""
    scores: dict[str, Weight]


def compute_target(metrics: Mapping[str, float], scores: Mapping[str, float], kind: Reranking) -> float:
    """The mean of `TARGET_METRICS`, joined by `FRAME_SCORES` if `kind` is frame-sensitive."""
    frame_scores = [scores[name] for name in FRAME_SCORES if name in scores and kind == "frame-sensitive"]
    return fmean([*(metrics[name] for name in TARGET_METRICS), *frame_scores])


def fit_weights(
    scores: Sequence[Mapping[str, float]], targets: Sequence[float], settings: RerankSettings
) -> Weights:
    """Eq. 5: ω = argmin Σ_c |Σ_i ω_i · s_i(c) − target(c)|, or the squares of those errors."""
    # Imported lazily, as applying the weights does not need sklearn.
    from sklearn.linear_model import LinearRegression, QuantileRegressor

    names = list(scores[0])
    matrix = np.array([[row[name] for name in names] for row in scores])
    scales = np.abs(matrix).max(axis=0)
    scales[scales == 0] = 1
    if settings.loss == "absolute":
        regression = QuantileRegressor(quantile=0.5, alpha=0, fit_intercept=False)
    else:
        regression = LinearRegression(fit_intercept=False)
    fitted = zip(names, regression.fit(matrix / scales, targets).coef_, scales, strict=True)
    return Weights(scores={name: Weight(weight=weight, scale=scale) for name, weight, scale in fitted})


def compute_merit_terms(candidate: ScoredCandidate, weights: Weights) -> dict[str, float]:
    """ω_i · s_i(c), by score."""
    return {
        name: entry.weight * candidate.scores[name] / entry.scale for name, entry in weights.scores.items()
    }


def rank_candidates(candidates: Sequence[ScoredCandidate], weights: Weights) -> list[ScoredCandidate]:
    """Sort by descending merit. Ties keep their order, and empty texts come last."""
    return sorted(
        candidates,
        key=lambda candidate: (not candidate.text, -sum(compute_merit_terms(candidate, weights).values())),
    )


def select_candidate(candidates: Sequence[ScoredCandidate], weights: Weights) -> ScoredCandidate:
    """Eq. 4: argmax_c Σ_i ω_i · s_i(c)."""
    return rank_candidates(candidates, weights)[0]
