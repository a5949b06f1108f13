"""Tell a proper name from a word in a headline."""

import re

from argframe.data.marked import Span

NAME_CONTEXT_LENGTH = 80
"""The number of characters that are read on each side of a word."""
MINOR_WORDS = "a an and as at but by for from in into nor of off on or over per the to up via vs with"
LOWER_CASE_WORD = re.compile(rf"\s(?!(?:{MINOR_WORDS.replace(' ', '|')})\b)[a-z]")
"""A lower-case word that a headline in title case would capitalise."""
WORD_OR_TITLE = re.compile(r"(?:[^\W\d_],?|\b(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|St)\.) $")


def is_name(text: str, word: Span) -> bool:
    """Whether `word` is capitalised and follows another word, on a line that is not in title case."""
    before, after = _get_context(text, word)
    return text[slice(*word)].istitle() and bool(
        WORD_OR_TITLE.search(before) and LOWER_CASE_WORD.search(before + after)
    )


def is_in_title_case(text: str, span: Span) -> bool:
    """Whether `span` and the other words of its line, of which there is at least one, are capitalised."""
    context = "".join(_get_context(text, span))
    return (
        text[slice(*span)].istitle()
        and any(map(str.isalpha, context))
        and not LOWER_CASE_WORD.search(context)
    )


def _get_context(text: str, span: Span) -> tuple[str, str]:
    start, end = span
    before = text[max(0, start - NAME_CONTEXT_LENGTH) : start].rpartition("\n")[2]
    return before, text[end : end + NAME_CONTEXT_LENGTH].partition("\n")[0]
