"""Find quotations by pairing quotation marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from argframe.data.marked import Span

# Marks of one pattern pair with each other. A single mark is an apostrophe within a word, and in '90s or 's.
MARK_PATTERNS = (
    re.compile('["“”„]'),
    re.compile("[«»‹›]"),
    re.compile(r"(?<=\w)['‘’](?!\w)|(?<!\w)['‘](?!(?:\d0)?s\b)|(?<!\w)’(?!\w)"),
)
OPENING_MARKS, CLOSING_MARKS, SINGLE_MARKS = "“„«‹‘", "”»›’", "'‘’"
# A closing mark, or else inches, feet, a plural's possessive or an elision: 5" pipe, workers' rights.
AMBIGUOUS_MARK = re.compile(r"(?<=\d)[\"”'’]|(?<=[sn])['’](?= \w)")
SENTENCE_END = re.compile(r"[.!?]\s|\n")
# The maximum distance from an opening mark to its closing mark, or to its repetition in a later paragraph.
MAX_PARAGRAPH_COUNT, MAX_LENGTH = 8, 4_000


@dataclass
class _OpeningMark:
    index: int
    is_paired: bool = False
    """Whether an ambiguous mark closed it. An unambiguous mark later in the paragraph extends it."""


def find_quotations(text: str) -> Iterator[Span]:
    """Yield possibly overlapping ranges. Each line is a paragraph; an unpaired mark covers one sentence."""
    for pattern in MARK_PATTERNS:
        yield from _pair_marks(text, pattern)


def _pair_marks(text: str, pattern: re.Pattern[str]) -> Iterator[Span]:
    stack: list[_OpeningMark] = []
    for index in (match.start() for match in pattern.finditer(text)):
        while stack and _is_expired(text, stack[-1], index):
            yield from _find_unclosed_range(text, stack.pop())
        in_quotation = bool(stack) and not stack[-1].is_paired
        if _is_opening_mark(text, index, in_quotation):
            if in_quotation and text.find("\n", stack[-1].index) == index - 1:
                yield stack.pop().index, index  # The next paragraph repeats the opening mark.
            stack.append(_OpeningMark(index))
        elif AMBIGUOUS_MARK.match(text, index):
            if in_quotation and (text[index] == "”" or not SENTENCE_END.search(text, stack[-1].index, index)):
                stack[-1].is_paired = True
                yield stack[-1].index, index + 1
        elif stack:
            yield stack.pop().index, index + 1
        elif text[index - 1] in ",.!?" and text[index] not in SINGLE_MARKS:
            ends = SENTENCE_END.finditer(text, text.rfind("\n", 0, index) + 1, index)
            yield max((end.end() for end in ends), default=text.rfind("\n", 0, index) + 1), index + 1
    for opening in stack:
        yield from _find_unclosed_range(text, opening)


def _is_opening_mark(text: str, index: int, in_quotation: bool) -> bool:
    """Decide by the adjacent characters, as glyphs vary by language; fall back to the mark's glyph."""
    before, mark, after = text[index - 1 : index] or " ", text[index], text[index + 1 : index + 2] or " "
    starts_text = not after.isspace() and (before.isspace() or before in "([" or after.isalnum())
    if starts_text and not before.isalnum():
        return mark != "’"
    if before.isdigit() or not (before.isspace() or after.isalnum()):
        return False
    return mark in OPENING_MARKS or (mark not in CLOSING_MARKS and not in_quotation)


def _is_expired(text: str, opening: _OpeningMark, index: int) -> bool:
    paragraph_limit = 1 if opening.is_paired else MAX_PARAGRAPH_COUNT
    return index - opening.index > MAX_LENGTH or text.count("\n", opening.index, index) >= paragraph_limit


def _find_unclosed_range(text: str, opening: _OpeningMark) -> Iterator[Span]:
    """An unclosed single mark is an apostrophe, as in 'em."""
    if not opening.is_paired and text[opening.index] not in SINGLE_MARKS:
        end = SENTENCE_END.search(text, opening.index)
        yield opening.index, end.start() if end else len(text)
