"""Replace or delete a span, with the capitalisation, article and spacing that the result needs."""

import re
from typing import NamedTuple

from argframe.data.marked import Span
from argframe.reframing.capitalisation import is_in_title_case, is_name
from argframe.reframing.edits import Edit, match_case

# A capital A within a sentence is a letter, as in "plan A", unless the next word is in capitals too.
ARTICLE = re.compile(r"(?<![\w'’&/-])(?:an?|An|AN|(?<![a-z] )A)(?=\s+[\"“‘'(\[*_]*$)")
VOWEL_SOUND = re.compile(
    r"[ai]|e(?!u|we)|o(?!nce|ne\b)|u(?!ni(?![dmn])|[bkrst][aeiou]|nanim)|hour|hon[eo]|heir", re.IGNORECASE
)
INITIALISM = re.compile(r"[A-Z]{2,3}\b|[A-Z]\.[A-Z]\.")
VOWEL_LETTER_NAMES = "AEFHILMNORSX"
WITHIN_A_SENTENCE = re.compile(r"[\w,] +$")
DETERMINER = re.compile(r"\b(?:an?|the) +$", re.IGNORECASE)
NEXT_WORD = re.compile(r",? +(\w+)")


class Replacement(NamedTuple):
    text: str
    span: Span
    wording: str


def create_replacement_edit(text: str, span: Span, wording: str) -> Edit:
    """An empty `wording` deletes the span. The edit includes a preceding article if that has to change."""
    start, end = span
    if not wording:
        return _create_deletion_edit(text, start, end)
    if is_in_title_case(text, span):
        wording = " ".join(word[0].upper() + word[1:] for word in wording.split())
    elif not is_name(text, span):
        wording = match_case(text[start:end], wording)
    return _include_article(text, start, end, wording)


def _create_deletion_edit(text: str, start: int, end: int) -> Edit:
    """Also delete one space, and the commas that only set the span off."""
    before, next_word = text[:start], NEXT_WORD.match(text, end)
    has_comma = text.startswith(",", end)
    if next_word and has_comma and before.endswith(", "):
        start, end = start - 2, end + 1
    elif next_word and not (has_comma and WITHIN_A_SENTENCE.search(before) and not DETERMINER.search(before)):
        word = next_word[1]
        is_sentence_start = text[start].isupper() and not WITHIN_A_SENTENCE.search(before)
        after = word[0].upper() + word[1:] if is_sentence_start else word
        edit = _include_article(text, start, next_word.end(), after)
        if edit.after != word:
            return edit
        end = next_word.start(1)
    elif before.endswith(" "):
        start -= 1
    return Edit(start=start, end=end, before=text[start:end], after="")


def _include_article(text: str, start: int, end: int, after: str) -> Edit:
    if article := ARTICLE.search(text, 0, start):
        is_spelled_out = INITIALISM.match(after) and not text.isupper()
        starts_with_vowel = after[0] in VOWEL_LETTER_NAMES if is_spelled_out else VOWEL_SOUND.match(after)
        new_article = "an" if starts_with_vowel else "a"
        if new_article != article[0].lower():
            is_upper_case = after.isupper() and article[0].isupper()
            new_article = new_article.upper() if is_upper_case else match_case(article[0], new_article)
            start, after = article.start(), new_article + text[article.end() : start] + after
    return Edit(start=start, end=end, before=text[start:end], after=after)
