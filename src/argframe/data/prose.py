"""Separate the prose of a Markdown or plain text from its markup and code, and keep the source offsets."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import Any, Literal

from pyromark import Options, events_with_range

type Syntax = Literal["markdown", "text", "unknown"]
"""All are parsed as Markdown. Except in `markdown`, an indented sentence is not code; and in `text`, a block
quote has only the lines that start with ">"."""

EXTENSIONS = (
    Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS
)
INLINE_ELEMENTS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
# The parser's own option would also read the text between any two later rules as front matter.
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n(?=[ \t]*\S).*?\n(?:\1|\.\.\.)[ \t]*\r?$", re.S | re.M)
# The indentation of a text's only line, or of a paragraph that starts with a sentence.
PROSE_INDENTATION = re.compile(
    r"\A[ \t]++(?=.*\s*\Z)"
    r"|(?:\A|(?<=\A\n)|(?<=\n\n)|(?<=\n\r\n))[ \t]++"
    r"(?=[\"“‘'\[]*[A-Z](?:.|\n(?!\s*\n))*?[.!?][\"”’']?(?!\S))"
)
UNQUOTED_LINE = re.compile(r"^(?![ \t]*>).+", re.MULTILINE)
HTML_TAG = re.compile(r"<(/?)(\w*)")


class Region(IntEnum):
    """What a source character belongs to. Of nested regions, the highest value applies."""

    EDITABLE = 0
    FOREIGN = 1
    QUOTATION = 2
    ADDRESS = 3
    MARKUP = 4
    CODE = 5


ELEMENT_REGIONS = {"BlockQuote": Region.QUOTATION, "Image": Region.MARKUP, "CodeBlock": Region.CODE}
HTML_REGIONS = dict.fromkeys(("q", "blockquote"), Region.QUOTATION) | dict.fromkeys(
    ("code", "kbd", "pre", "samp", "script", "style", "tt", "var"), Region.CODE
)


@dataclass(frozen=True)
class Prose:
    source: str
    text: str
    """Without markup, and with one line for each paragraph, heading or table cell."""
    offsets: Sequence[int]
    """The source offset of each character of `text`, in ascending order."""
    regions: bytearray
    """The `Region` of each character of `source`."""
    block_starts: Sequence[int]
    """The source offsets of the lines on which a block starts."""

    def get_index(self, offset: int) -> int:
        """The index in `text` of the first character at or after a source offset."""
        return bisect_left(self.offsets, offset)

    def get_region(self, index: int) -> Region:
        return Region(self.regions[self.offsets[index]])

    def get_source_span(self, start: int, end: int) -> tuple[int, int]:
        """The source range of `text[start:end]`, which must not be empty."""
        return self.offsets[start], self.offsets[end - 1] + 1


def parse_prose(source: str, syntax: Syntax = "unknown") -> Prose:
    pieces: list[str] = []
    offsets = array("q")
    regions = bytearray([Region.MARKUP]) * len(source)
    block_starts = {0}
    element_regions, html_region = [Region.EDITABLE], Region.EDITABLE
    parser_input = _prepare_input(source, syntax)

    def append_text(text: str, start: int, end: int, region: Region) -> None:
        pieces.append(text)
        offsets.extend(range(start, end) if len(text) == end - start else [start] * len(text))
        regions[start:end] = bytes([max(region, html_region, *element_regions)]) * (end - start)

    for event, value, start, end in _parse_events(parser_input):
        if event in ("Start", "End"):
            element, attributes = _unpack_variant(value)
            if event == "Start":
                element_regions.append(_get_element_region(element, attributes))
            else:
                element_regions.pop()
            if element in INLINE_ELEMENTS:
                continue
            html_region = Region.EDITABLE
            if event == "Start":
                block_starts.add(parser_input.rfind("\n", 0, start + 1) + 1)
            if pieces and pieces[-1] != "\n":
                pieces.append("\n")
                offsets.append(offsets[-1])
        elif event == "Text" and Region.CODE in element_regions:
            regions[start:end] = bytes([Region.CODE]) * (end - start)
        elif event == "Text" and value:
            is_entity = value != source[start:end]
            append_text(value, start, end, Region.MARKUP if is_entity else Region.EDITABLE)
        elif event == "Code":
            append_text(value, start, end, Region.CODE)
        elif event in ("SoftBreak", "HardBreak"):
            append_text(" ", start, end, Region.EDITABLE if event == "SoftBreak" else Region.MARKUP)
        elif event == "InlineHtml" and (tag := HTML_TAG.match(value.lower())):
            if tag[2] == "br":
                append_text(" ", start, end, Region.MARKUP)
            elif tag[2] in HTML_REGIONS:
                html_region = Region.EDITABLE if tag[1] else HTML_REGIONS[tag[2]]
    for line in UNQUOTED_LINE.finditer(parser_input) if syntax == "text" else ():
        part = slice(*line.span())
        regions[part] = regions[part].replace(bytes([Region.QUOTATION]), bytes([Region.EDITABLE]))
    return Prose(source, "".join(pieces), offsets, regions, sorted(block_starts))


def _prepare_input(source: str, syntax: Syntax) -> str:
    """Characters that the parser must skip become line feeds, so that all offsets stay valid."""

    def blank_match(match: re.Match[str]) -> str:
        return "\n" * len(match[0])

    text = FRONT_MATTER.sub(blank_match, re.sub(r"\A\ufeff|\r(?!\n)", "\n", source))
    return text if syntax == "markdown" else PROSE_INDENTATION.sub(blank_match, text)


def _parse_events(text: str) -> Iterator[tuple[str, Any, int, int]]:
    """The parser's events, with character offsets instead of its UTF-8 offsets."""
    byte_offsets = array("q", accumulate((len(character.encode()) for character in text), initial=0))
    for event, byte_range in events_with_range(text, options=EXTENSIONS):
        start, end = (bisect_left(byte_offsets, byte) for byte in (byte_range["start"], byte_range["end"]))
        yield *_unpack_variant(event), start, end


def _unpack_variant(variant: Any) -> tuple[str, Any]:
    """The parser gives an enum variant as its name, or as a dict from its name to its value."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


def _get_element_region(element: str, attributes: Any) -> Region:
    """The text of an autolink is its target, and that of `[label]` or `[label][]` is its label."""
    if element == "Link" and attributes["link_type"] not in ("Inline", "Reference"):
        return Region.MARKUP
    return ELEMENT_REGIONS.get(element, Region.EDITABLE)
