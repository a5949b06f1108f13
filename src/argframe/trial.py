"""A trial run: the real sources and models, with a seeded sample of the rows of each stage."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from pydantic import PositiveInt

from argframe.records import Settings
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed

NAME_SUFFIX = "-trial"
MIN_TRAIN_ROWS = 16
"""With fewer, a split may have one class only, or no row."""

MIN_HELD_OUT_ROWS = 4
TRAIN_ROWS_PER_HELD_OUT_ROW = 8
"""A held-out row costs more than a training row, as every system and judge processes it."""

PREMISES_PER_TRAIN_ROW = 3
"""Only some premises yield a pair, and only some pairs an example for GST."""


class Trial(Settings):
    limit: PositiveInt

    @property
    def train_row_count(self) -> int:
        return max(self.limit, MIN_TRAIN_ROWS)

    @property
    def held_out_row_count(self) -> int:
        """The size of each dev, Ω and test set."""
        return max(self.limit // TRAIN_ROWS_PER_HELD_OUT_ROW, MIN_HELD_OUT_ROWS)


def sample_rows[T](
    rows: Iterable[T],
    row_count: int,
    row_counts: RowCounts | None = None,
    get_stratum: Callable[[T], Hashable] = lambda _: None,
) -> list[T]:
    """A fixed pseudo-random sample in the order of `rows`, spread evenly over their strata."""
    population = list(rows)
    stratum_sizes: Counter[Hashable] = Counter()
    ranks = {}
    for index in sorted(range(len(population)), key=lambda index: derive_seed(index, "trial")):
        stratum = get_stratum(population[index])
        ranks[index] = stratum_sizes[stratum]
        stratum_sizes[stratum] += 1
    selected = sorted(ranks, key=ranks.__getitem__)[:row_count]
    if row_counts:
        row_counts.record_dropped("beyond the limit of the trial", len(population) - len(selected))
    return [population[index] for index in sorted(selected)]
