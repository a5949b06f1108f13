"""Ask an instruction model for the wording of one span. No other part of the text can change."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from argframe.data.marked import MarkedText, Span
from argframe.data.substitutes import DELETION
from argframe.models.instruction.interface import InstructionModel
from argframe.models.instruction.prompts import Prompt
from argframe.reframing.span_words import widen_span
from argframe.text import split_words

PROMPT_FIELDS = ("text", "span")
CONTEXT_WORDS = 12
"""The number of words that the model reads on each side of a span. Its time is proportional to the total."""
ENCLOSING_CHARACTERS = " \"'“”‘’[]*"
FINAL_PERIOD = re.compile(r"(?<!\.\w)\.$")
"""Not that of an abbreviation, as in U.S."""
MAX_ADDED_WORDS = 4
"""A longer reply is a comment or a refusal in words."""


class Proposals(NamedTuple):
    """What the model answered for the spans of one text."""

    wordings: dict[Span, list[str]]
    """Distinct, and different from the span's own."""
    failures: dict[Span, str]


def request_wordings(
    model: InstructionModel, prompt: Prompt, items: Sequence[MarkedText], separator: str | None = None
) -> Iterator[Proposals]:
    """`separator` splits a reply into several wordings."""
    requests = [_build_request(item.text, span) for item in items for span in item.spans]
    replies = iter(model.generate_replies(prompt, requests))
    for item in items:
        proposals = Proposals({}, {})
        for span, (text, failure) in zip(item.spans, replies, strict=False):
            parsed = (
                parse_wording(part, item.text, span)
                for part in (text.split(separator) if separator else [text])
            )
            proposals.wordings[span] = [wording for wording in dict.fromkeys(parsed) if wording is not None]
            if failure:
                proposals.failures[span] = failure
            elif not proposals.wordings[span]:
                proposals.failures[span] = "no new wording"
        yield proposals


def parse_wording(reply: str, text: str, span: Span) -> str | None:
    """Return "" for a deletion, and None unless the first line of `reply` is a new wording for the span.

    Words that repeat the span's neighbours are removed: models often answer with the whole noun phrase.
    """
    tokens = next(iter(reply.strip().splitlines()), "").strip(ENCLOSING_CHARACTERS).split()
    if tokens == [DELETION]:
        return ""
    before, old, after = (
        split_words(part) for part in (text[: span[0]], text[slice(*span)], text[span[1] :])
    )
    prefix_length = _count_repeated_tokens(tokens, before, at_start=True)
    suffix_length = _count_repeated_tokens(tokens[prefix_length:], after, at_start=False)
    wording = " ".join(tokens[prefix_length : len(tokens) - suffix_length])
    wording = FINAL_PERIOD.sub("", wording).strip(ENCLOSING_CHARACTERS)
    words = split_words(wording)
    if not words:
        return "" if prefix_length and suffix_length else None
    return wording if words != old and len(words) <= len(old) + MAX_ADDED_WORDS else None


def _count_repeated_tokens(tokens: Sequence[str], context: Sequence[str], *, at_start: bool) -> int:
    """The length of the longest prefix of `tokens` that ends `context`, or suffix that starts it."""
    for count in range(len(tokens), 0, -1):
        words = split_words(" ".join(tokens[:count] if at_start else tokens[-count:]))
        if words and words == (context[-len(words) :] if at_start else context[: len(words)]):
            return count
    return 0


def _build_request(text: str, span: Span) -> dict[str, str]:
    (first, last), (start, end) = widen_span(text, span, CONTEXT_WORDS), span
    return {"text": f"{text[first:start]}[[{text[start:end]}]]{text[end:last]}", "span": text[start:end]}
