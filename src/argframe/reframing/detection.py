"""The paper's finder: the lexicon's fear words, and listed phrases. The trained one is in `detector.py`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse

from argframe.data.marked import MarkedText, Span
from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.records import Record
from argframe.reframing.capitalisation import is_name
from argframe.reframing.lexicon import Lexicon, list_headwords
from argframe.reframing.span_words import find_emotion_words, find_words_within, merge_spans

FIXED_TERMS = read_yaml(locate_resource("reframing/fixed-terms.yaml"))
TERMS_AND_PLURALS = tuple(term + ending for term in FIXED_TERMS for ending in ("", "s"))
COMPOUND = re.compile(r"\b\w+(?:-\w+)+")
EVERYDAY_WORDS = frozenset(read_yaml(locate_resource("reframing/everyday-words.yaml")))


class FinderResult(Record):
    """Word-level precision and recall against the marked words, in percent; null for a zero denominator."""

    version: int = 1
    precision: float | None
    recall: float | None
    found: int
    marked: int


def find_fear_spans(text: str, lexicon: Lexicon) -> tuple[Span, ...]:
    """Find fear words, except names, everyday words and parts of terms like heart attack or coal-fired."""
    terms = [*find_phrases(text, TERMS_AND_PLURALS), *(match.span() for match in COMPOUND.finditer(text))]
    term_indices = {index for term in terms for index in range(*term)}

    def is_exempt(word: Span) -> bool:
        return word[0] in term_indices or is_name(text, word) or _is_everyday_word(text[slice(*word)])

    return merge_spans(text, filterfalse(is_exempt, find_emotion_words(text, lexicon, "fear")))


def _is_everyday_word(word: str) -> bool:
    return not EVERYDAY_WORDS.isdisjoint(list_headwords(word))


def find_phrases(text: str, phrases: Iterable[str]) -> tuple[Span, ...]:
    """Match whole words on one line, ignoring case. Spaces and hyphens are interchangeable."""
    matches = _compile_phrase_pattern(tuple(phrases)).finditer(text.replace("’", "'"))
    return merge_spans(text, (match.span(1) for match in matches))


@lru_cache(maxsize=4)
def _compile_phrase_pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Match the longest phrase at each word, in a lookahead so that overlapping phrases all match."""
    trimmed = (re.sub(r"^[\W_]+|[\W_]+$", "", phrase.replace("’", "'")) for phrase in phrases)
    longest_first = sorted(filter(None, trimmed), key=len, reverse=True)
    parts = (map(re.escape, re.split(r"[\s_-]+", phrase)) for phrase in longest_first)
    alternatives = "|".join(map(r"(?:[^\S\r\n]|-)+".join, parts)) or "(?!)"
    return re.compile(rf"(?<!\w)(?=({alternatives})(?!\w))", re.IGNORECASE)


def evaluate_fear_finder(texts: Iterable[MarkedText], lexicon: Lexicon) -> FinderResult:
    detected_count = marked_count = overlap_count = 0
    for item in texts:
        detected_words = set(find_words_within(item.text, find_fear_spans(item.text, lexicon)))
        marked_words = set(find_words_within(item.text, item.spans))
        detected_count += len(detected_words)
        marked_count += len(marked_words)
        overlap_count += len(detected_words & marked_words)
    return FinderResult(
        precision=100 * overlap_count / detected_count if detected_count else None,
        recall=100 * overlap_count / marked_count if marked_count else None,
        found=detected_count,
        marked=marked_count,
    )
