"""The figures of each kind of component against human labels, from its outcomes on single examples."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from argframe.data.frames import FRAMES
from argframe.evaluation.agreement import (
    Values,
    compute_average_precision,
    compute_class_f1,
    compute_harmonic_mean,
    compute_macro_f1,
    compute_ratio,
)
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Bounds, Resampler
from argframe.report.rows import ValidationScore

type Columns = dict[str, Values]


class Statistic(NamedTuple):
    metric: str
    compute: Callable[[Values], Values]
    n: int
    """The number of examples, spans or edits that it is based on."""
    scale: float = 100
    bounds: Bounds | None = (0, 1)


type Describer = Callable[[Columns], Iterator[Statistic]]


def build_validation_rows(
    component: str, dataset: str, outcomes: Sequence[OutputMetrics], describe: Describer, resampler: Resampler
) -> Iterator[ValidationScore]:
    """An undefined figure, such as the precision of a finder that finds nothing, has no row."""
    columns = {name: np.array([row.metrics[name] for row in outcomes]) for name in outcomes[0].metrics}
    groups = [row.group for row in outcomes]
    for metric, compute, n, scale, bounds in describe(columns):
        if estimate := resampler.estimate_statistic(compute, groups, n, bounds):
            value, low, high = (None if part is None else scale * part for part in estimate[:3])
            yield ValidationScore.model_validate(
                {"component": component, "dataset": dataset, "metric": metric}
                | {"value": value, "low": low, "high": high, "n": estimate.n}
            )


def describe_finder(columns: Columns) -> Iterator[Statistic]:
    precision = _describe_ratio("precision", columns["found_and_marked"], columns["found"])
    recall = _describe_ratio("recall", columns["marked_and_found"], columns["marked"])
    yield from (precision, recall)
    yield Statistic(
        "f1",
        lambda weights: compute_harmonic_mean(precision.compute(weights), recall.compute(weights)),
        len(columns["found"]),
    )
    yield _describe_ratio(
        "unbiased_flagged", columns["unbiased"] * (columns["found"] > 0), columns["unbiased"]
    )


def describe_check(columns: Columns) -> Iterator[Statistic]:
    accepted = columns["accepted"]
    compute = partial(compute_average_precision, is_positive=accepted, scores=columns["score"])
    yield Statistic("average_precision", compute, len(accepted))
    yield _describe_ratio("chance", accepted, np.ones_like(accepted))


def describe_edits(columns: Columns) -> Iterator[Statistic]:
    edited, rated = columns["edited"], columns["rated"]
    yield _describe_ratio("edited", edited, np.ones_like(edited))
    yield _describe_ratio("accepted", columns["accepted"], rated)
    yield _describe_ratio("unrated", edited - rated, edited)
    for metric in ("valence_change", "arousal_change"):
        yield _describe_ratio(metric, columns[metric], columns["has_norms"])._replace(scale=1, bounds=None)


def describe_classifier(columns: Columns) -> Iterator[Statistic]:
    yield Statistic("macro_f1", partial(compute_macro_f1, **columns), len(columns["expected"]))


def describe_frame_classifier(columns: Columns) -> Iterator[Statistic]:
    yield from describe_classifier(columns)
    for frame, count in zip(*np.unique(columns["expected"], return_counts=True), strict=True):
        yield Statistic(
            f"f1: {FRAMES[int(frame)].name}", partial(compute_class_f1, **columns, label=frame), int(count)
        )


def _describe_ratio(metric: str, numerators: Values, denominators: Values) -> Statistic:
    compute = partial(compute_ratio, numerators=numerators, denominators=denominators)
    return Statistic(metric, compute, int(denominators.sum()))
