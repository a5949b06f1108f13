"""Restrict the edits of a rewritten text to its marked spans."""

import re
from collections.abc import Sequence

from argframe.data.marked import Span
from argframe.reframing.edits import Edit, find_edits
from argframe.reframing.span_words import find_words_within

ARTICLES = {"a", "an"}


def confine_edits(text: str, spans: Sequence[Span], rewritten: str) -> list[Edit]:
    """Return the edits in each span that loses a word, and any change of "a" or "an" directly before it."""
    edits = find_edits(text, rewritten)
    confined: dict[Edit, None] = {}
    for words in filter(None, (find_words_within(text, [span]) for span in spans)):
        start, end = words[0][0], words[-1][1]
        # A deletion includes one adjacent space, on either side.
        span_edits = [edit for edit in edits if start - 1 <= edit.start and edit.end <= end + 1]
        if any(edit.before for edit in span_edits):
            confined |= dict.fromkeys(
                [*(edit for edit in edits if _is_article_change(text, edit, start)), *span_edits]
            )
    return list(confined)


def _is_article_change(text: str, edit: Edit, span_start: int) -> bool:
    swaps_articles = {edit.before.lower(), edit.after.lower()} == ARTICLES
    return swaps_articles and bool(re.fullmatch(r"\s+", text[edit.end : span_start]))
