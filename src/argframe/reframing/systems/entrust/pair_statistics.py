"""Statistics of the parallel corpus."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from argframe.records import Record
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Pair

TOP_SWAP_COUNT = 25


class PairStatistics(Record):
    version: int = 1
    premises: int
    pairs: dict[str, int]
    """By split."""
    yield_percent: float
    commonest_swaps: dict[str, int]
    emotions_before: dict[str, int]
    """Emotion counts of the original words."""
    emotions_after: dict[str, int]
    """Emotion counts of the fillers."""


def describe_pairs(splits: Mapping[str, Sequence[Pair]], premises: int, lexicon: Lexicon) -> PairStatistics:
    def count_emotions(words: Iterable[str]) -> dict[str, int]:
        counts = Counter(emotion for word in words for emotion in lexicon.get_emotions(word) or ["none"])
        return dict(sorted(counts.items()))

    swaps = [swap for pairs in splits.values() for pair in pairs for swap in pair.swaps]
    swap_counts = Counter(f"{swap.original} → {swap.filler}".lower() for swap in swaps)
    return PairStatistics(
        premises=premises,
        pairs={split: len(pairs) for split, pairs in splits.items()},
        yield_percent=100 * sum(map(len, splits.values())) / premises,
        commonest_swaps=dict(swap_counts.most_common(TOP_SWAP_COUNT)),
        emotions_before=count_emotions(swap.original for swap in swaps),
        emotions_after=count_emotions(swap.filler for swap in swaps),
    )
