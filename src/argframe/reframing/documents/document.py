"""A document's editable text: unquoted English prose, and what its author marked."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import py3langid

from argframe.data.marked import Span
from argframe.data.prose import Region, Syntax, parse_prose
from argframe.reframing.documents.passages import Passage, select_spans
from argframe.reframing.documents.quotations import find_quotations
from argframe.reframing.span_words import merge_spans
from argframe.text import find_sentence_starts

TOKEN = re.compile(r"[^\s\"“”«»—]+")
ADDRESS = re.compile(
    r"""[/\\]                           # URL or path
    | [@\#]\w                           # e-mail address, handle or hashtag
    | \w\.(?:[a-z]|[A-Z]{2,4}\b)        # host name or file name
    | \w[_=]\w | ^\(?(?:--?|[.$:])\w    # identifier, option, dotfile, variable or emoji code
    """,
    re.VERBOSE,
)
UNPARSED_MARKUP = re.compile(
    r"""\]\[[^][\n]*\] | \]\([^()\n]*\) | \[\^[^][\n]*\]  # reference or link that the parser cannot resolve
    | \{[^{}\n]*\} | ^(?::::+|!!!)\ ?\w+                  # template tag, attributes or admonition type
    | \$\$[^$\n]+\$\$ | \$[^\s\d$][^$\n]*(?<!\s)\$        # TeX
    """,
    re.VERBOSE | re.MULTILINE,
)
# What an edit of a marked span may also change: the rest of its words, a space, and an article before it.
MARK_PREFIX = re.compile(r"(?:\ban? +[\"“‘'(]*| )?[\w'’]*\Z", re.IGNORECASE)
MARK_SUFFIX = re.compile(r"[\w'’]* ?")
MAX_PREFIX_LENGTH = 40
FOREIGN_LOG_ODDS = 12
"""Below this threshold, a short English headline is as likely as a text in another language."""


class Document:
    def __init__(self, source: str, marks: Sequence[Span] = (), syntax: Syntax = "unknown") -> None:
        """`marks` are offsets into `source`. They override the protection of quotations and languages."""
        self.prose = parse_prose(source, syntax)
        self._marks = marks
        text = self._mask_text(0, len(self.prose.text), Region.CODE, lambda _: "x")
        for token in TOKEN.finditer(text):
            if ADDRESS.search(token[0]):
                self._protect_range(*token.span(), Region.ADDRESS)
        for markup in UNPARSED_MARKUP.finditer(text):
            self._protect_range(*markup.span(), Region.MARKUP)
        for quotation in find_quotations(text):
            self._protect_range(*quotation, Region.QUOTATION)
        for mark in marks:
            self._unprotect_mark(*map(self.prose.get_index, mark))

    def split_blocks(self) -> Iterator[Span]:
        """The source range of each paragraph, heading, table row or code block."""
        source = self.prose.source
        for start, end in pairwise([*self.prose.block_starts, len(source)]):
            if length := len(source[start:end].rstrip()):
                yield start, start + length

    def get_marks(self, extent: Span) -> Sequence[Span]:
        """The marks in the source range `extent`, as ranges of the prose."""
        get_index = self.prose.get_index
        return [(get_index(start), get_index(end)) for start, end in select_spans(self._marks, *extent)]

    def get_prose_text(self, extent: Span) -> str:
        """The prose of the source range `extent`."""
        return self.prose.text[slice(*map(self.prose.get_index, extent))]

    def find_passages(self, extent: Span, spans: Sequence[Span]) -> list[Passage]:
        """Return the sentences in the source range `extent` with the editable parts of `spans`.

        `spans` are ranges of the prose. Unless it is marked, a sentence that is not English is omitted, and
        is protected from then on.
        """
        start, end = map(self.prose.get_index, extent)
        editable = [(a - start, b - start) for span in spans for a, b in self._split_editable(*span)]
        passages = []
        for passage in self._split_sentences(start, end, editable):
            if not self.get_marks(extent) and self._is_foreign(passage):
                self._protect_range(passage.start, passage.end, Region.FOREIGN)
            else:
                passages.append(passage)
        return passages

    def get_protection(self, start: int, end: int) -> Region:
        """The most protected region among the letters and digits in a range of the prose."""
        indices = (index for index in range(start, end) if self.prose.text[index].isalnum())
        return max(map(self.prose.get_region, indices), default=Region.EDITABLE)

    def split_lines(self, passage: Passage) -> Iterator[Passage]:
        """Split at source line breaks: lines without final punctuation would form one overlong sentence."""
        offsets = self.prose.offsets[passage.start : passage.end]
        return passage.split_at_boundaries(
            i for i, offset in enumerate(offsets) if self.prose.source[offset] in "\r\n"
        )

    def _split_sentences(self, start: int, end: int, spans: Sequence[Span]) -> Iterator[Passage]:
        text = self.prose.text[start:end]
        passage = Passage(start, text, merge_spans(text, spans))
        for paragraph in passage.split_at_boundaries(match.end() for match in re.finditer("\n", text)):
            yield from paragraph.split_at_boundaries(find_sentence_starts(paragraph.text))

    def _split_editable(self, start: int, end: int) -> Iterator[Span]:
        """The editable parts of a range of the prose."""
        text = self._mask_text(start, end, Region.FOREIGN, lambda _: "\n")
        return ((start + part.start(), start + part.end()) for part in re.finditer(r"\S(?:.*\S)?", text))

    def _is_foreign(self, passage: Passage) -> bool:
        """If the sentence is too short to classify, use the language of its paragraph."""
        unquoted_text = self._mask_text(passage.start, passage.end, Region.QUOTATION, lambda _: "")
        log_odds = compute_foreign_log_odds(unquoted_text)
        if 0 < log_odds <= FOREIGN_LOG_ODDS:
            start = self.prose.text.rfind("\n", 0, passage.start) + 1
            log_odds = compute_foreign_log_odds(self.prose.text[start : self.prose.text.find("\n", start)])
        return log_odds > FOREIGN_LOG_ODDS

    def _mask_text(self, start: int, end: int, min_region: Region, mask: Callable[[str], str]) -> str:
        """Return the prose with `mask` applied to each non-space character in `min_region` or above."""
        characters = zip(self.prose.text[start:end], self.prose.offsets[start:end], strict=True)
        return "".join(
            character if self.prose.regions[offset] < min_region or character.isspace() else mask(character)
            for character, offset in characters
        )

    def _protect_range(self, start: int, end: int, region: Region) -> None:
        for offset in self.prose.offsets[start:end]:
            self.prose.regions[offset] = max(self.prose.regions[offset], region)

    def _unprotect_mark(self, start: int, end: int) -> None:
        prefix = MARK_PREFIX.search(self.prose.text, max(start - MAX_PREFIX_LENGTH, 0), start)
        suffix = MARK_SUFFIX.match(self.prose.text, end)
        assert prefix and suffix, "Both patterns match the empty string."
        for offset in self.prose.offsets[prefix.start() : suffix.end()]:
            if self.prose.regions[offset] == Region.QUOTATION:
                self.prose.regions[offset] = Region.EDITABLE


@lru_cache(maxsize=16)
def compute_foreign_log_odds(text: str) -> float:
    """Return the log odds of the likeliest language against English. The first call loads the model."""
    # The model's features include word boundaries, and title case misleads it.
    scores = dict(py3langid.rank(f" {' '.join(text.lower().split())} "))
    return float(max(scores.values()) - scores["en"])
