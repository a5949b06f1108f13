"""Read BABE: news sentences in which experts marked the biased words."""

import ast
import re
from pathlib import Path

from argframe.data.files import find_file
from argframe.data.marked import MarkedText
from argframe.data.tables import TABLE_PATTERNS, Row, read_table
from argframe.errors import InputError
from argframe.row_counts import RowCounts
from argframe.text import normalise_text

BIAS_LABELS = {"biased": True, "non-biased": False, "no agreement": None}


class AnnotatedSentence(MarkedText):
    article: str
    is_biased: bool | None
    """The experts' verdict on the whole sentence, which is independent of `spans`; null if they disagreed."""


def read_babe(source: Path, row_counts: RowCounts) -> list[AnnotatedSentence]:
    """The file gives words without offsets, so every occurrence of a listed word is marked."""
    file = find_file(source, *TABLE_PATTERNS)
    sentences: dict[str, AnnotatedSentence] = {}
    for number, row in enumerate(read_table(file, ("text", "news_link", "label_bias", "biased_words")), 1):
        row_counts.read += 1
        text, key = row["text"], normalise_text(row["text"])
        if not key or key in sentences:
            row_counts.record_dropped("repeats another sentence" if key else "no words")
            continue
        matches = [
            [match.span() for match in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)]
            for word in _parse_words(row)
        ]
        row_counts.record_changed("a marked word is not in the sentence", not all(matches))
        sentences[key] = AnnotatedSentence(
            id=str(number),
            text=text,
            spans=tuple(sorted({span for spans in matches for span in spans})),
            article=row["news_link"] or key,
            is_biased=row.parse_choice("label_bias", BIAS_LABELS),
        )
    return list(sentences.values())


def _parse_words(row: Row) -> list[str]:
    try:
        words = ast.literal_eval(row["biased_words"] or "[]")
    except ValueError, SyntaxError:
        words = None
    if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
        raise InputError(
            f"{row.location}: biased_words is {row['biased_words'][:60]!r}. Write a list: ['one', 'two']."
        )
    return list(filter(None, (word.strip('" ') for word in words)))
