import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import RATE_BOUNDS, Resampler, estimate_difference, estimate_metrics

RESAMPLER = Resampler(4999, 13)
VALUES = np.random.default_rng(0).normal(30, 10, 400)


def test_interval_of_independent_values_matches_normal_approximation():
    estimate = RESAMPLER.estimate_mean(VALUES, list(map(str, range(400))))
    margin = 1.96 * VALUES.std() / 20
    assert (estimate.low, estimate.high) == pytest.approx(
        (VALUES.mean() - margin, VALUES.mean() + margin), abs=0.06
    )


def test_repeating_values_within_their_groups_does_not_narrow_the_interval():
    groups = list(map(str, range(400)))
    once, repeated = (
        RESAMPLER.estimate_mean(VALUES, groups),
        RESAMPLER.estimate_mean(np.tile(VALUES, 9), groups * 9),
    )
    assert repeated[:3] == pytest.approx(once[:3])


def test_mean_is_over_items_and_single_group_has_no_interval():
    assert RESAMPLER.estimate_mean([0, 0, 0, 8], list("aaab")) == (2, 0, 8, 4)
    assert RESAMPLER.estimate_mean([1, 3], ["a", "a"]) == (2, None, None, 2)


def create_outputs(group_count, **metrics):
    return [
        OutputMetrics(id=str(index), group=str(index % group_count), metrics=metrics) for index in range(8)
    ]


def test_a_rate_of_0_or_100_gets_wilsons_interval_over_the_groups():
    # Wilson's limit for 0 in k is z² / (k + z²), with z² = 3.8415.
    estimates = dict(estimate_metrics(create_outputs(8, intact=100, edited=0, softening=0), RESAMPLER))
    assert estimates["intact"] == pytest.approx((100, 67.56, 100, 8), abs=0.01)
    assert estimates["edited"] == pytest.approx((0, 0, 32.44, 8), abs=0.01)
    assert estimates["softening"] == (0, 0, 0, 8)
    [(_, estimate)] = estimate_metrics(create_outputs(2, valid=100), RESAMPLER)
    assert estimate.low == pytest.approx(34.24, abs=0.01)


def test_equal_rates_may_differ_in_either_direction():
    outputs = create_outputs(8, success=100)
    estimate = estimate_difference(outputs, outputs, "success", RESAMPLER)
    assert estimate == pytest.approx((0, -32.44, 32.44, 8), abs=0.01)


def test_bounds_do_not_change_an_interval_that_lies_between_them():
    values, groups = [100] * 90 + [0] * 10, list(map(str, range(100)))
    assert RESAMPLER.estimate_mean(values, groups, RATE_BOUNDS) == RESAMPLER.estimate_mean(values, groups)


@given(st.lists(st.tuples(st.sampled_from([0, 100]), st.sampled_from("abcdef")), max_size=20))
def test_the_interval_of_a_rate_has_a_width_and_stays_within_its_bounds(examples):
    values, groups = zip(*examples, (100, "y"), (100, "z"), strict=True)
    value, low, high, _ = Resampler(200, 1).estimate_mean(values, groups, RATE_BOUNDS)
    assert 0 <= low <= value <= high <= 100
    assert high - low > 1


@pytest.mark.parametrize(
    ("differences", "p"),
    [
        # Of the 32 ways to flip five signs, 2 are as extreme.
        ([1, 2, 3, 4, 5], 2 / 32),
        ([-1, -2, -3, -4, -5], 2 / 32),
        ([0] * 30, 1),
        # A sign test: P(X ≥ 15 or X ≤ 5) for 20 fair coins.
        ([100] * 15 + [-100] * 5 + [0] * 30, 0.0414),
    ],
)
def test_randomization_p_value_matches_exact_value(differences, p):
    assert RESAMPLER.compute_p_value(differences) == pytest.approx(p, abs=0.008)
