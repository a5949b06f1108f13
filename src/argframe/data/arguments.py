"""An argument: a premise and the conclusion drawn from it."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from argframe.records import Record

Stance = Literal["pro", "con"]

# 0 is absent, because it means con in some corpora and neutral in others.
_STANCE_SPELLINGS: dict[Stance | None, str] = {
    "pro": "pro,for,yes,support,supports,supporting,favor,favour,in favor,in favour,agree,positive,1",
    "con": "con,against,no,attack,attacks,attacking,oppose,opposes,opposing,contra,anti,disagree,negative,-1",
    None: "neutral,none,unknown,n/a,na,",
}
STANCES = {name: stance for stance, names in _STANCE_SPELLINGS.items() for name in names.split(",")}


class Argument(Record):
    id: str
    topic: str
    premise: str
    conclusion: str
    stance: Stance | None
    frame: str
    """The issue-specific frame, a free label such as "economics"; empty if there is none."""


def derive_content_id(topic: str, premise: str) -> str:
    """The id of an argument that has none. It seeds the sampling, so it is independent of the row index."""
    return hashlib.sha256(f"{topic}\n{premise}".encode()).hexdigest()[:12]


def is_mostly_labelled(frames: Sequence[str]) -> bool:
    """Whether at least half of `frames` are not empty."""
    return 2 * sum(map(bool, frames)) >= len(frames)


class FramedArgument(Argument):
    """`frame` is the issue-specific label (specF); the others are Media Frames numbers."""

    mapped_frame: int
    """genFArg: the generic frame to which `frame` is mapped."""
    conclusion_frame: int | None = None
    """genFConcl: predicted from the reference conclusion, and so an oracle."""
    premise_frame: int | None = None
    """genFPrem: the same prediction from the premise."""
