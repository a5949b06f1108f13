import pytest

from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.report.leaders import build_lead_row

INPUT_COUNT = 8


def build_lead(shifts, group_count=INPUT_COUNT, unranked=()):
    """Each system scores its shift above a value that varies widely with the input."""
    systems = {
        system: [
            OutputMetrics(id=str(index), group=str(index % group_count), metrics={"m": 10 * index + shift})
            for index in range(INPUT_COUNT)
        ]
        for system, shift in shifts.items()
    }
    systems["baseline"].reverse()
    return build_lead_row("task", "m", systems, unranked, Resampler(500, 1))


def test_a_small_consistent_gain_is_clear_because_outputs_are_paired_by_id():
    lead = build_lead({"best": 1, "other": 0, "baseline": 3})
    assert (lead.leader, lead.leader_value, lead.runner_up, lead.runner_up_value) == (
        "baseline",
        38,
        "best",
        36,
    )
    assert (lead.difference, lead.low, lead.high, lead.p, lead.clear) == (2, 2, 2, 2 / 2**8, True)


def test_a_gain_on_few_topics_is_not_clear():
    lead = build_lead({"best": 5, "baseline": 0}, group_count=4)
    assert (lead.low, lead.p, lead.clear, lead.n, lead.groups) == (5, 2 / 2**4, False, 8, 4)


def test_a_single_topic_has_no_interval():
    lead = build_lead({"best": 5, "baseline": 0}, group_count=1)
    assert (lead.difference, lead.low, lead.clear) == (5, None, False)


@pytest.mark.parametrize(("shift", "expected"), [(9, ("oracle", 44)), (5, (None, None)), (3, (None, None))])
def test_an_unranked_system_is_named_only_if_it_scores_higher(shift, expected):
    lead = build_lead({"oracle": shift, "best": 5, "baseline": 0}, unranked={"oracle"})
    assert (lead.leader, lead.runner_up) == ("best", "baseline")
    assert (lead.unranked, lead.unranked_value) == expected
