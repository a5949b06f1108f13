"""The records that the reframing stages store."""

from typing import Self

from argframe.data.marked import MarkedText, Span
from argframe.evaluation.measured import OutputMetrics
from argframe.records import Record
from argframe.reframing.edits import Edit, Rewrite, apply_edits, find_edits


class Sentence(Record):
    id: str
    thread: str
    text: str


class Swap(Record):
    span: Span
    """The filler's offsets in the altered text."""
    original: str
    filler: str


class Pair(Record):
    id: str
    thread: str
    emotions: tuple[str, ...]
    """The emotions of the original words, which form the control code."""
    source: str
    swaps: tuple[Swap, ...]
    target: str


class Samples(Record):
    id: str
    texts: list[str]
    """One sample for each value of `sampling.top_k`, in that order."""


class Entailments(Record):
    id: str
    scores: list[float]
    """One entailment probability for each sample."""


class Reframing(Record):
    id: str
    text: str
    reframed: str
    spans: tuple[Span, ...]
    edits: list[Edit]
    entailment: float | None = None
    """Set only by the systems that select by entailment."""

    @classmethod
    def from_text(cls, item: MarkedText, reframed: str, entailment: float | None = None) -> Self:
        edits = find_edits(item.text, reframed)
        return cls(**item.model_dump(), reframed=reframed, edits=edits, entailment=entailment)

    @classmethod
    def from_rewrite(cls, item: MarkedText, rewrite: Rewrite) -> Self:
        return cls.from_text(item, apply_edits(item.text, rewrite.edits), rewrite.entailment)


class MeasuredReframing(OutputMetrics):
    system: str
