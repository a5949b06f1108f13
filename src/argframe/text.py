"""Words, sentences and normal forms of English text."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import pairwise

# Its source has invalid escape sequences, which Python reports unless it finds compiled bytecode.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    import pysbd

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?")
# pysbd takes exponential time on a long list of citations, and fails on the ASCII separators.
CITATIONS = re.compile(r"(?<=\[)[\d,\s-]{13,}")
SEPARATORS = re.compile("[\x1c-\x1f]")
# A fast path: most conclusions match, and pysbd takes milliseconds to find that they are one sentence.
BARE_CLAUSE = re.compile(r"[A-Za-z0-9]+(?:(?:,? |['-])[A-Za-z0-9]+)*\.?")
WINDOW_CHARACTERS = 3000
"""The number of characters per call of pysbd, whose time is quadratic in the length."""


def split_words(text: str) -> list[str]:
    """The words in lower case, without punctuation; an apostrophe inside a word stays."""
    return [word.replace("’", "'") for word in WORD.findall(text.lower())]


def split_sentences(text: str) -> list[str]:
    pieces = (
        text[start:end].strip() for start, end in pairwise([0, *_find_sentence_boundaries(text), len(text)])
    )
    return list(filter(None, pieces))


def find_sentence_starts(text: str) -> Iterator[int]:
    """The offsets at which sentences begin. Every line begins one."""
    for line in re.finditer(r"[^\r\n]+", text):
        window_start = line.start()
        yield window_start
        while window_start < line.end():
            window_end = min(window_start + WINDOW_CHARACTERS, line.end())
            starts = [
                window_start + start for start in _find_sentence_boundaries(text[window_start:window_end])
            ]
            yield from starts
            window_start = starts[-1] if starts and window_end < line.end() else window_end


def _find_sentence_boundaries(text: str) -> Iterator[int]:
    """The start offset of each sentence except the first."""
    if BARE_CLAUSE.fullmatch(text):
        return
    sanitised = CITATIONS.sub(lambda match: "x" * len(match[0]), SEPARATORS.sub(" ", text))
    first_start, end = len(sanitised) - len(sanitised.lstrip()), 0
    for segment in filter(None, map(str.strip, pysbd.Segmenter(language="en").segment(sanitised))):
        # pysbd may alter or omit unusual characters; such a sentence is merged with the previous one.
        if (start := sanitised.find(segment, end)) >= 0:
            end = start + len(segment)
            if start > first_start:
                yield start


def collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def fold_case(text: str) -> str:
    """Normalise letter case, character width and the encoding of accents."""
    return unicodedata.normalize("NFKC", text).casefold()


def normalise_value(cell: str) -> str:
    """The canonical form of a keyword or an integer: "Yes." is "yes", and "2,0" and "2E+00" are "2"."""
    value = collapse_whitespace(fold_case(cell)).replace("\N{MINUS SIGN}", "-").removesuffix(".")
    if NUMBER.fullmatch(value) and (number := float(value.replace(",", "."))).is_integer():
        return str(int(number))
    return value


def normalise_text(text: str) -> str:
    """Only the words, so that texts that differ in case, spacing or punctuation compare equal."""
    return " ".join(re.findall(r"\w+", fold_case(text)))
