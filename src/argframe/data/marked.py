"""Texts in which the spans to replace are marked, in any of three conventions.

released files   trust <V> a <A0> dire <A0> <A0> threat <A0> to all     (the head is optional)
the paper        trust [DELIM] a [SEP] dire threat [SEP] to all         (the head is needed)
users            a [[dire threat]] to all
"""

import re
import unicodedata
from collections.abc import Iterator

from argframe.data.lexicon import EMOTIONS
from argframe.data.prose import Region, Syntax, parse_prose
from argframe.errors import InputError
from argframe.records import Record

Span = tuple[int, int]

HEAD = re.compile(rf"\s*(?:(?:{'|'.join(EMOTIONS)})[\s,:;]*)+(<V>|\[DELIM\])\s*", re.IGNORECASE)
LINE_BREAK = re.compile(r"\r\n?|\n")
BLANK_LINE = re.compile(r"\n\s*\n")
MARKERS_BY_HEAD = {
    "<V>": re.compile(r"<A0>"),
    "[DELIM]": re.compile(r"\[SEP\]"),
    "": re.compile(r"<A0>|\[\[(?!\[)|\]\]"),
}


class MarkedText(Record):
    id: str
    text: str
    """Plain text, with no head and no marker."""
    spans: tuple[Span, ...]
    """Character offsets into the text, in order; each end is exclusive."""


def parse_marks(
    line: str, location: str = "the text", syntax: Syntax = "unknown"
) -> tuple[str, tuple[Span, ...]]:
    """The plain text and its spans. Adjacent marks form one span. `location` prefixes error messages."""
    head = HEAD.match(line)
    position = head.end() if head else 0
    markers = (
        MARKERS_BY_HEAD[head[1].upper()].finditer(line, position) if head else _find_markers(line, syntax)
    )
    text = ""
    spans: list[Span] = []
    for opening, closing in _pair_markers(markers, line, location):
        text += line[position : opening.start()]
        content, position = line[opening.end() : closing.start()], closing.end()
        # Strip the padding inside a mark, unless it is the only separator between two words.
        if content[0].isspace() and text[-1:].isalnum():
            text += " "
        start = spans.pop()[0] if spans and is_inline_gap(text[spans[-1][1] :]) else len(text)
        text += content.strip()
        spans.append((start, len(text)))
        if content[-1].isspace() and line[position : position + 1].isalnum():
            text += " "
    return text + line[position:], tuple(spans)


def is_inline_gap(gap: str) -> bool:
    """Whether spans separated by `gap` are merged. A line break separates them, so no edit removes it."""
    return all(character == "\t" or unicodedata.category(character) == "Zs" for character in gap)


def _find_markers(text: str, syntax: Syntax) -> Iterator[re.Match[str]]:
    """The markers in prose. In code, HTML or a link such as [[1]](target), they are literal text."""
    if markers := list(MARKERS_BY_HEAD[""].finditer(text)):
        # The parser would read <A0> as an HTML tag.
        regions = parse_prose(text.replace("<A0>", "%A0%"), syntax).regions
        yield from (marker for marker in markers if max(regions[slice(*marker.span())]) < Region.MARKUP)


def _pair_markers(
    markers: Iterator[re.Match[str]], line: str, location: str
) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    def create_error(marker: re.Match[str], message: str) -> InputError:
        lines = LINE_BREAK.split(line[: marker.start()])
        prefix = f"{location}, line {len(lines)}" if LINE_BREAK.search(line) else location
        return InputError(f"{prefix}, column {len(lines[-1]) + 1}: {message}.")

    for opening in markers:
        if opening[0] == "]]":
            before = BLANK_LINE.split(line[: opening.end()])[-1]
            if before.count("[") >= before.count("]"):
                continue  # Ordinary brackets, as in a[b[0]].
            raise create_error(opening, "]] closes no mark. Put [[ before the words to replace")
        expected_closing = "]]" if opening[0] == "[[" else opening[0]
        closing = next(markers, None)
        if closing is None:
            raise create_error(
                opening, f"the mark is never closed. Put {expected_closing} after the words to replace"
            )
        if closing[0] != expected_closing:
            raise create_error(
                closing,
                f"{closing[0]} is nested in another mark. Close that one first, with {expected_closing}",
            )
        if not line[opening.end() : closing.start()].strip():
            raise create_error(opening, "the mark is empty. Put words inside it, or remove it")
        yield opening, closing
