"""The interface that every back end implements."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from argframe.models.instruction.prompts import Prompt, Request

Failure = Literal["empty", "cut", "refused"]


class Reply(NamedTuple):
    text: str
    """Without surrounding whitespace. It is empty if and only if `failure` is set."""
    failure: Failure | None = None
    """`cut` means that the reply did not end within `max_tokens` or the model's context."""


class InstructionModel(Protocol):
    def generate_replies(self, prompt: Prompt, requests: Sequence[Request]) -> list[Reply]:
        """Return the greedy reply to each request."""

    def score_continuations(
        self, prompt: Prompt, requests: Sequence[Request], continuations: Sequence[Sequence[str]]
    ) -> list[list[float]]:
        """Return, for each request, the log-probability that the reply starts with each continuation."""


def build_reply(text: str) -> Reply:
    """Return the `Reply` for a `text` that the model finished."""
    return Reply(text.strip()) if text.strip() else Reply("", "empty")
