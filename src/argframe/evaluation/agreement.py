"""Statistics of agreement with human labels.

Each takes `weights`, whose last axis says how often each example counts, so that one call computes a whole
batch of bootstrap resamples. An undefined value is NaN.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Values = NDArray[Any]


def compute_ratio(weights: Values, numerators: Values, denominators: Values) -> Values:
    """Σ w·numerator / Σ w·denominator."""
    return _divide(weights @ numerators, weights @ denominators)


def compute_harmonic_mean(precision: Values, recall: Values) -> Values:
    """F1 = 2·P·R / (P + R). It is 0 if either is 0, even if the other is undefined."""
    return np.where((precision == 0) | (recall == 0), 0, _divide(2 * precision * recall, precision + recall))


def compute_class_f1(weights: Values, expected: Values, predicted: Values, label: float) -> Values:
    """F1 = 2·TP / (expected positives + predicted positives)."""
    is_expected, is_predicted = (1.0 * (values == label) for values in (expected, predicted))
    return compute_ratio(weights, 2 * is_expected * is_predicted, is_expected + is_predicted)


def compute_macro_f1(weights: Values, expected: Values, predicted: Values) -> Values:
    """The mean F1 of the classes in `expected`. A resample skips a class that it has no example of."""
    scores = np.array(
        [compute_class_f1(weights, expected, predicted, label) for label in np.unique(expected)]
    )
    return _divide(np.nansum(scores, axis=0), np.asarray(np.isfinite(scores).sum(axis=0)))


def compute_average_precision(weights: Values, is_positive: Values, scores: Values) -> Values:
    """AP = Σ (Rₖ − Rₖ₋₁)·Pₖ over the distinct scores, from the highest."""
    order = np.argsort(-scores)
    last_of_ties = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    counts, hits = (
        np.cumsum(values[..., order], axis=-1)[..., last_of_ties]
        for values in (weights, weights * is_positive)
    )
    gains = np.diff(hits, axis=-1, prepend=0) * np.nan_to_num(_divide(hits, counts))
    return _divide(gains.sum(axis=-1), hits[..., -1])


def _divide(numerators: Values, denominators: Values) -> Values:
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(numerators / denominators)
