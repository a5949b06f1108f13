"""What the stages of conclusion generation store."""

from typing import Self

from argframe.data.arguments import Argument
from argframe.records import Record
from argframe.text import normalise_text


class Conclusion(Record):
    id: str
    topic: str
    premise: str
    frame: str
    conclusion: str
    reference: str

    @classmethod
    def from_argument(cls, argument: Argument, text: str) -> Self:
        fields = argument.model_dump(include={"id", "topic", "premise", "frame"})
        return cls(**fields, conclusion=text, reference=argument.conclusion)


class Candidates(Record):
    id: str
    texts: list[str]
    """Distinct, in descending order of search score."""


class GeneratedCandidates(Record):
    id: str
    searched: list[str]
    """The outputs of beam search, the best first."""
    sampled: list[str]
    """Includes duplicates, as they count towards consensus."""

    @property
    def texts(self) -> list[str]:
        """The distinct candidates, those of beam search first. Case and punctuation do not count."""
        by_words: dict[str, str] = {}
        for text in self.searched + self.sampled:
            by_words.setdefault(normalise_text(text), text)
        return list(by_words.values())

    @property
    def references(self) -> list[str]:
        """The texts against which consensus is measured."""
        return self.sampled or self.searched


class ScoredCandidate(Record):
    text: str
    scores: dict[str, float]


class ScoredCandidates(Record):
    id: str
    candidates: list[ScoredCandidate]
