"""The input of the verifier, which training and inference share."""

from argframe.data.marked import Span
from argframe.reframing.replacement import create_replacement_edit
from argframe.reframing.span_words import widen_span

ACCEPTED, REJECTED = "entailment", "neutral"
"""The verifier keeps the head of its NLI model, and so starts from that model's notion of entailment."""
PREMISE_CONTEXT_WORDS, HYPOTHESIS_CONTEXT_WORDS = 5, 3
"""In two whole sentences, an NLI model overlooks one changed word. Excerpts also cost half the time."""


def build_verifier_input(text: str, span: Span, wording: str) -> tuple[str, str]:
    """Return an excerpt around `span`, and a shorter one with `wording` in its position."""
    edit = create_replacement_edit(text, span, wording)
    first, last = widen_span(text, (edit.start, edit.end), HYPOTHESIS_CONTEXT_WORDS)
    return (
        text[slice(*widen_span(text, span, PREMISE_CONTEXT_WORDS))],
        text[first : edit.start] + edit.after + text[edit.end : last],
    )
