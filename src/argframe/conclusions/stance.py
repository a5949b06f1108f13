"""The stance model's examples and scores (appendix A.2)."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from argframe.data.arguments import Argument, Stance
from argframe.models.records import Example
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed

OPPOSITE_STANCES: dict[Stance | None, Stance] = {"pro": "con", "con": "pro"}


def format_stance_premise(topic: str, premise: str) -> str:
    return f"{topic}: {premise}"


def compute_stance_scores(probabilities: Mapping[str, float]) -> dict[str, float]:
    """P(entail), and P(entail) · (1 − P(contradict)²)."""
    entailment, contradiction = probabilities["entailment"], probabilities.get("contradiction", 0.0)
    return {"entailment": entailment, "uncontradicted_entailment": entailment * (1 - contradiction**2)}


def build_stance_examples(
    arguments: Sequence[Argument], seed: int, row_counts: RowCounts
) -> Iterator[Example]:
    """Pair each premise with its conclusion, one from another topic, and one of the opposite stance."""
    indices_by_topic, by_stance, by_frame = defaultdict(list), defaultdict(list), defaultdict(list)
    for index, argument in enumerate(arguments):
        indices_by_topic[argument.topic].append(index)
        by_stance[argument.topic, argument.stance].append(argument)
        by_frame[argument.topic, argument.stance, argument.frame].append(argument)
    for argument in arguments:
        opposed = []
        if stance := OPPOSITE_STANCES.get(argument.stance):
            opposed = by_frame[argument.topic, stance, argument.frame] or by_stance[argument.topic, stance]
        pools: dict[str, list[Argument] | _ComplementView] = {
            "entailment": [argument],
            "neutral": _ComplementView(arguments, indices_by_topic[argument.topic]),
            "contradiction": opposed,
        }
        generator = random.Random(derive_seed(seed, argument.id))
        for label, pool in pools.items():
            row_counts.read += 1
            if pool:
                premise = format_stance_premise(argument.topic, argument.premise)
                yield Example(text=premise, pair=generator.choice(pool).conclusion, target=label)
            else:
                row_counts.record_dropped(f"no conclusion in the split serves as {label}")


@dataclass(frozen=True)
class _ComplementView:
    """`arguments` without the ascending `excluded_indices`. A list per topic would take quadratic time."""

    arguments: Sequence[Argument]
    excluded_indices: Sequence[int]

    def __len__(self) -> int:
        return len(self.arguments) - len(self.excluded_indices)

    def __getitem__(self, index: int) -> Argument:
        skipped = bisect_right(
            range(len(self.excluded_indices)), index, key=lambda rank: self.excluded_indices[rank] - rank
        )
        return self.arguments[index + skipped]
