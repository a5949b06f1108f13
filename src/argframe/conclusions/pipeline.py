"""The interface of a system that writes conclusions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.reranking import Weights
from argframe.data.arguments import Argument
from argframe.systems import Pipeline


class Generation(NamedTuple):
    text: str
    candidates: Sequence[ScoredCandidate] = ()
    weights: Weights | None = None
    """For a system that reranks: the weights applied to the scores of `candidates`."""
    is_premise_truncated: bool = False
    failure: str | None = None
    """Why the reply of an instruction model is unusable. `text` is empty then."""
    is_rejected: bool = False
    """Whether the system has a verifier, and `text` did not pass it."""
    alternatives: Sequence[str] = ()
    """The other candidates that may replace `text`, the best first."""
    repeated_frame: str | None = None
    """The earlier frame that already has the system's only answer. `text` is empty then."""


class ConclusionPipeline[A: Argument = Argument](Pipeline, ABC):
    @abstractmethod
    def generate_conclusions(self, arguments: Sequence[A]) -> list[Generation]:
        """Return one result per argument. The reference is withheld: each `argument.conclusion` is empty."""
