from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom
from sklearn.metrics import average_precision_score, f1_score

from argframe.evaluation.agreement import compute_average_precision, compute_macro_f1, compute_ratio
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.report.validation_rows import build_validation_rows, describe_finder

EXAMPLES = st.lists(
    st.tuples(st.integers(1, 3), st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=20
)


@given(EXAMPLES)
def test_average_precision_equals_scikit_learn_with_ties_and_weights(examples):
    weights, labels, scores = np.array([(1, 1, 2), *examples], dtype=float).T
    expected = average_precision_score(labels == 1, scores, sample_weight=weights)
    assert compute_average_precision(np.stack([weights] * 2), labels == 1, scores) == pytest.approx(
        [expected] * 2
    )


@given(EXAMPLES)
def test_macro_f1_equals_scikit_learn(examples):
    weights, labels, predictions = np.array(examples).T
    expected = f1_score(labels, predictions, labels=np.unique(labels), average="macro", sample_weight=weights)
    assert compute_macro_f1(weights, labels, predictions) == pytest.approx(expected)


def test_the_interval_resamples_whole_groups():
    values = np.repeat([1.0] * 30 + [0.0] * 70, 5)
    compute = partial(compute_ratio, numerators=values, denominators=np.ones(500))
    estimate = Resampler(4000, 1).estimate_statistic(compute, [str(index // 5) for index in range(500)], 500)
    assert estimate[:3] == pytest.approx([0.3, *binom.ppf([0.025, 0.975], 100, 0.3) / 100], abs=0.011)


def build_finder_rows(*rows):
    names = ["found", "found_and_marked", "marked", "marked_and_found", "unbiased"]
    outcomes = [
        OutputMetrics(id=str(index), group=str(index), metrics=dict(zip(names, row, strict=True)))
        for index, row in enumerate(rows)
    ]
    scores = build_validation_rows("c", "d", outcomes, describe_finder, Resampler(100, 1))
    return {score.metric: (round(score.value, 1), score.n) for score in scores}


def test_a_finder_gets_pooled_figures():
    assert build_finder_rows((3, 2, 4, 2, 0), (1, 0, 0, 0, 1), (0, 0, 1, 0, 1)) == {
        "precision": (50, 4),
        "recall": (40, 5),
        "f1": (44.4, 3),
        "unbiased_flagged": (50, 2),
    }


def test_an_undefined_figure_has_no_row():
    assert build_finder_rows((0, 0, 1, 0, 0), (0, 0, 2, 0, 0)) == {"recall": (0, 3), "f1": (0, 2)}
