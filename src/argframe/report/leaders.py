"""Each task's leader and runner-up, and whether their difference is clear."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import (
    SIGNIFICANCE_LEVEL,
    Resampler,
    compute_metric_mean,
    compute_paired_differences,
    estimate_difference,
)
from argframe.records import Record
from argframe.reframing.registry import RELEASED_PREFIX

CONCLUSION_TASK = "conclusions"
CONCLUSION_METRIC = "rouge1"
REFRAMING_METRIC = "success"
HUMAN_REWRITES = f"{RELEASED_PREFIX}human"


class Lead(Record):
    """The two ranked systems with the highest means on a task, and their paired difference."""

    task: str
    metric: str
    leader: str
    leader_value: float
    runner_up: str
    runner_up_value: float
    difference: float
    low: float | None
    high: float | None
    p: float
    clear: bool
    """Whether the interval excludes zero and `p` is below `SIGNIFICANCE_LEVEL`."""
    n: int
    groups: int
    """The number of resampled units: topics, or texts."""
    unranked: str | None
    """The oracle or the human rewrites with the highest mean, if that is above the leader's."""
    unranked_value: float | None


def build_lead_row(
    task: str,
    metric: str,
    systems: Mapping[str, Sequence[OutputMetrics]],
    unranked: Container[str],
    resampler: Resampler,
) -> Lead:
    """Rank the systems that are not in `unranked` by `metric`. Ties keep the order of `systems`."""
    means = {system: compute_metric_mean(outputs, metric) for system, outputs in systems.items()}
    order = sorted(means, key=means.__getitem__, reverse=True)
    leader, runner_up, *_ = (system for system in order if system not in unranked)
    estimate = estimate_difference(systems[leader], systems[runner_up], metric, resampler)

    # The bootstrap of few groups is too narrow, but a test that swaps whole groups stays exact.
    group_sums: dict[str, float] = defaultdict(float)
    differences = compute_paired_differences(systems[leader], systems[runner_up], metric)
    for output, difference in zip(systems[leader], differences, strict=True):
        group_sums[output.group] += difference
    p = resampler.compute_p_value(list(group_sums.values()))

    is_outscored = means[order[0]] > means[leader]
    return Lead(
        task=task,
        metric=metric,
        leader=leader,
        leader_value=means[leader],
        runner_up=runner_up,
        runner_up_value=means[runner_up],
        difference=estimate.value,
        low=estimate.low,
        high=estimate.high,
        p=p,
        clear=estimate.low is not None and estimate.low > 0 and p < SIGNIFICANCE_LEVEL,
        n=estimate.n,
        groups=len(group_sums),
        unranked=order[0] if is_outscored else None,
        unranked_value=means[order[0]] if is_outscored else None,
    )
