import pytest

from argframe.reframing.records import Pair, Swap
from argframe.reframing.systems.entrust.pair_statistics import describe_pairs


def create_pair(*word_pairs):
    swaps = [Swap(span=(0, 1), original=original, filler=filler) for original, filler in word_pairs]
    return Pair(id="1", thread="t", emotions=(), source="", swaps=swaps, target="")


def test_statistics_on_a_worked_example(lexicon):
    splits = {
        "train": [create_pair(("Threat", "promise"), ("dire", "big")), create_pair(("threat", "promise"))],
        "dev": [create_pair(("honest", "dire"))],
    }
    statistics = describe_pairs(splits, 8, lexicon)
    assert (statistics.pairs, statistics.yield_percent) == ({"train": 2, "dev": 1}, pytest.approx(37.5))
    assert statistics.commonest_swaps == {"threat → promise": 2, "dire → big": 1, "honest → dire": 1}
    assert statistics.emotions_before == {"anger": 2, "fear": 3, "trust": 1}
    assert statistics.emotions_after == {"fear": 1, "joy": 2, "none": 1, "trust": 2}
