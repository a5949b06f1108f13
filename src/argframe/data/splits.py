"""Seeded splits that keep related rows together, whatever their order."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from argframe.data.arguments import Argument
from argframe.data.settings import SplitSettings
from argframe.errors import InputError
from argframe.row_counts import RowCounts
from argframe.text import normalise_text

VALIDATION_SHARES = {"test": 0.2, "dev": 0.1}
VALIDATION_SEED = 2027


def split_groups(groups: Iterable[str], shares: Mapping[str, float], seed: int) -> dict[str, str]:
    """Assign each group to a split; `groups` has one entry per row, and the remainder is "train".

    The splits of `shares` are filled in order, each until it has its share of the rows or until only
    one group is left for each later split. The largest group is always in "train".
    """
    sizes = Counter(groups)
    if len(sizes) <= len(shares):
        raise InputError(
            f"A split would be empty: train, {', '.join(shares)} need {len(shares) + 1} unrelated groups of "
            f"rows (topics, articles or threads), and the data has {len(sizes)}. Give more data."
        )
    total_row_count = sizes.total()
    unassigned = sorted(sizes, key=lambda group: hashlib.sha256(f"{seed}:{group}".encode()).digest())
    assignment = dict.fromkeys(sorted(sizes), "train")
    unassigned.remove(max(unassigned, key=sizes.__getitem__))
    for position, (split, share) in enumerate(shares.items(), start=1):
        row_count = 0
        while row_count == 0 or (
            row_count / total_row_count < share and len(unassigned) > len(shares) - position
        ):
            group = unassigned.pop()
            assignment[group] = split
            row_count += sizes[group]
    return assignment


def split_human_labels[T](rows: Sequence[T], get_group: Callable[[T], str]) -> dict[str, list[T]]:
    """Split a validation corpus. No setting affects this, so no run trains on another run's test rows."""
    assignment = split_groups(map(get_group, rows), VALIDATION_SHARES, VALIDATION_SEED)
    return {
        split: [row for row in rows if assignment[get_group(row)] == split]
        for split in ("train", *VALIDATION_SHARES)
    }


def split_arguments(
    arguments: Iterable[Argument], settings: SplitSettings, row_counts: RowCounts
) -> dict[str, list[Argument]]:
    """Split by whole topics, with no premise in two splits. Duplicates are counted in `row_counts`."""
    distinct = _drop_duplicates(arguments, row_counts)
    groups = _group_topics(distinct)
    # Test is filled first, so that a larger share of dev or Ω does not change it.
    shares = {"test": settings.test, "omega": settings.omega, "dev": settings.dev}
    if (group_count := len(set(groups))) <= len(shares):
        raise InputError(
            f"A split would be empty: train, dev, omega and test need 4 topics, and the arguments have "
            f"{group_count} (topics that share a premise count as one). Add arguments on other topics."
        )
    assignment = split_groups(groups, shares, settings.seed)
    splits: dict[str, list[Argument]] = {"train": [], "dev": [], "omega": [], "test": []}
    for argument, group in zip(distinct, groups, strict=True):
        splits[assignment[group]].append(argument)
    return splits


def _drop_duplicates(arguments: Iterable[Argument], row_counts: RowCounts) -> list[Argument]:
    """The argument with the lowest id for each pair of premise and conclusion, sorted by id."""
    distinct: dict[tuple[str, str], Argument] = {}
    for argument in sorted(arguments, key=lambda argument: (len(argument.id), argument.id)):
        pair = normalise_text(argument.premise), normalise_text(argument.conclusion)
        if pair in distinct:
            row_counts.record_dropped("same premise and conclusion as another argument")
        else:
            distinct[pair] = argument
    return list(distinct.values())


def _group_topics(arguments: Sequence[Argument]) -> list[str]:
    """Each argument's group. Topics that share a premise are merged under the smallest of their names."""
    topics = [normalise_text(argument.topic) for argument in arguments]
    parents = {topic: topic for topic in topics}

    def find_root(topic: str) -> str:
        while parents[topic] != topic:
            topic = parents[topic]
        return topic

    topics_by_premise: dict[str, str] = {}
    for argument, topic in zip(arguments, topics, strict=True):
        other_topic = topics_by_premise.setdefault(normalise_text(argument.premise), topic)
        first, second = sorted((find_root(topic), find_root(other_topic)))
        parents[second] = first
    return [find_root(topic) for topic in topics]
