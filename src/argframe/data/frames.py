"""The 15 generic frames, and the frequency of each generator token in each frame (tf_f of Eq. 1 and 3)."""

import math
from collections import Counter
from collections.abc import Iterable

from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.records import Record


class Frame(Record):
    number: int
    name: str
    keywords: str


FRAMES: dict[int, Frame] = {
    entry["number"]: Frame(**entry) for entry in read_yaml(locate_resource("frames.yaml"))
}
OTHER = 15
SUGGESTED_FRAME_COUNT = 3
"""How many of a premise's likeliest frames get a conclusion if none is requested."""


def get_frame_label(number: int) -> str:
    """The frame classifier's name for a frame."""
    return FRAMES[number].name.lower()


FRAME_NUMBERS = {get_frame_label(number): number for number in FRAMES}


def parse_frame_number(text: str) -> int | None:
    """The frame number in `text`, or None if `text` is not a frame number."""
    return {str(number): number for number in FRAMES}.get(text.strip().lstrip("0"))


def expand_frame_number(label: str) -> str:
    """Replace a frame number by the frame's label; return any other `label` unchanged."""
    return get_frame_label(number) if (number := parse_frame_number(label)) else label


class TermTable(Record):
    version: int = 1
    counts: dict[int, dict[int, int]]
    """By frame number, then by token id. Tokens that never occur are left out."""


def count_terms(texts: Iterable[tuple[int, list[int]]], *, once_per_text: bool) -> TermTable:
    """`texts` are pairs of a frame number and token ids."""
    counts: dict[int, Counter[int]] = {number: Counter() for number in FRAMES}
    for frame, ids in texts:
        counts[frame].update(set(ids) if once_per_text else ids)
    return TermTable(counts={frame: dict(sorted(tokens.items())) for frame, tokens in counts.items()})


def rank_distinctive_terms(table: TermTable, frame: int) -> list[int]:
    """A frame's tokens, ranked by count · ln(share in the frame / share in all frames).

    By count alone, every frame's list would start with the same function words.
    """
    total_counts = sum(map(Counter, table.counts.values()), Counter())
    frame_counts = Counter(table.counts[frame])
    scale = total_counts.total() / max(1, frame_counts.total())
    return sorted(
        frame_counts,
        key=lambda token: (
            -frame_counts[token] * math.log(scale * frame_counts[token] / total_counts[token]),
            token,
        ),
    )
