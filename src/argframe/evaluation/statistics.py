"""Means with bootstrap intervals, and paired randomization tests."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from math import isclose
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, bootstrap, permutation_test

from argframe.evaluation.measured import OutputMetrics

type Bounds = tuple[float, float]
"""The lowest and the highest value that an example can have."""

RESAMPLE_BATCH_SIZE = 1000
SIGNIFICANCE_LEVEL = 0.05
RATE_BOUNDS = (0, 100)
RATE_DIFFERENCE_BOUNDS = (-100, 100)
RATE_METRICS = {
    *("edited", "intact", "calm", "trust", "meaning", "fluent", "success"),
    *("valid", "novel", "both", "hit", "answered"),
}
"""The metrics that are 0 or 100 for each output."""


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None
    """The 95 % confidence interval, or None for a single group."""
    n: int


@dataclass(frozen=True)
class Resampler:
    """Every estimate starts from the same seed, so that adding a system changes no other interval."""

    resamples: int
    seed: int

    def estimate_mean(
        self, values: Sequence[float], groups: Sequence[str], bounds: Bounds | None = None
    ) -> Estimate:
        """The mean over all values, with a percentile interval from resampling whole groups.

        Give `bounds` for discrete values, whose interval may be degenerate.
        """
        _, group_indices = np.unique(groups, return_inverse=True)
        sums, sizes = np.bincount(group_indices, weights=values), np.bincount(group_indices)
        value = float(np.mean(values))
        if len(sizes) < 2:
            return Estimate(value, None, None, len(values))
        result = bootstrap(
            (sums, sizes), _compute_pooled_mean, paired=True, method="percentile", **self._get_scipy_options()
        )
        low, high = map(float, result.confidence_interval)
        return _widen_degenerate_interval(Estimate(value, low, high, len(values)), len(sizes), bounds)

    def estimate_statistic(
        self,
        compute: Callable[[NDArray[Any]], NDArray[Any]],
        groups: Sequence[str],
        n: int,
        bounds: Bounds | None = None,
    ) -> Estimate | None:
        """`compute` maps the examples' weights to the statistic. Return None if that is undefined."""
        names, group_indices = np.unique(groups, return_inverse=True)
        if np.isnan(value := float(compute(np.ones(len(groups))))):
            return None
        if len(names) < 2:
            return Estimate(value, None, None, n)
        generator, probabilities = np.random.default_rng(self.seed), np.full(len(names), 1 / len(names))
        values = [
            compute(1.0 * generator.multinomial(len(names), probabilities, len(batch))[:, group_indices])
            for batch in batched(range(self.resamples), RESAMPLE_BATCH_SIZE)
        ]
        low, high = map(float, np.nanpercentile(np.concatenate(values), [2.5, 97.5]))
        return _widen_degenerate_interval(Estimate(value, low, high, n), min(len(names), n), bounds)

    def compute_p_value(self, differences: Sequence[float]) -> float:
        """Approximate randomization, two-sided: swap each pair of outputs, which flips its difference."""
        if len(differences) < 2:
            return 1.0
        result = permutation_test(
            (differences,),
            _compute_absolute_mean,
            permutation_type="samples",
            alternative="greater",
            **self._get_scipy_options(),
        )
        return float(result.pvalue)

    def _get_scipy_options(self) -> dict[str, Any]:
        return {"n_resamples": self.resamples, "batch": RESAMPLE_BATCH_SIZE, "rng": self.seed}


def _widen_degenerate_interval(estimate: Estimate, group_count: int, bounds: Bounds | None) -> Estimate:
    """Widen an interval that has no width or reaches a bound, as resampling cannot draw an unobserved value.

    The share q of groups with such a value is at most Wilson's upper limit for 0 in `group_count`. So the
    interval includes value + q·(bound − value) for both bounds. For a rate of 0 or 100, that is Wilson's.
    """
    value, low, high, n = estimate
    if bounds is None or low is None or high is None:
        return estimate
    minimum, maximum = bounds
    if minimum < low and high < maximum and not isclose(low, high):
        return estimate
    share = float(binomtest(0, group_count).proportion_ci(method="wilson").high)
    return Estimate(
        value, min(low, value + share * (minimum - value)), max(high, value + share * (maximum - value)), n
    )


def _compute_pooled_mean(sums: NDArray[np.float64], sizes: NDArray[np.int64], axis: int) -> Any:
    return sums.sum(axis) / sizes.sum(axis)


def _compute_absolute_mean(values: NDArray[np.float64], axis: int) -> Any:
    return np.abs(values.mean(axis))


def compute_metric_mean(outputs: Sequence[OutputMetrics], metric: str) -> float:
    return fmean(output.metrics[metric] for output in outputs)


def estimate_metrics(
    outputs: Sequence[OutputMetrics], resampler: Resampler
) -> Iterator[tuple[str, Estimate]]:
    groups = [output.group for output in outputs]
    for metric in outputs[0].metrics:
        values = [output.metrics[metric] for output in outputs]
        yield metric, resampler.estimate_mean(values, groups, RATE_BOUNDS if metric in RATE_METRICS else None)


def estimate_difference(
    outputs: Sequence[OutputMetrics], others: Sequence[OutputMetrics], metric: str, resampler: Resampler
) -> Estimate:
    """The mean over the inputs of `metric` in `outputs` minus that in `others`."""
    return resampler.estimate_mean(
        compute_paired_differences(outputs, others, metric),
        [output.group for output in outputs],
        RATE_DIFFERENCE_BOUNDS if metric in RATE_METRICS else None,
    )


def compute_paired_differences(
    outputs: Sequence[OutputMetrics], others: Sequence[OutputMetrics], metric: str
) -> list[float]:
    """For each of `outputs`, its `metric` minus that of the element of `others` with the same id."""
    other_values = {other.id: other.metrics[metric] for other in others}
    return [output.metrics[metric] - other_values[output.id] for output in outputs]
