"""The emotions of words, from the connotation lexicon, NRC's own file, the NRCLex package or a table."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from argframe.data.files import File, describe_first_error, enumerate_lines, find_file, read_text
from argframe.data.sheets import WORKBOOK_SUFFIXES
from argframe.data.tables import TABLE_PATTERNS, Row, read_table
from argframe.errors import InputError
from argframe.records import Record
from argframe.row_counts import RowCounts
from argframe.text import WORD, collapse_whitespace, normalise_value

EMOTIONS = ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust")
SENTIMENTS = ("negative", "positive")

# Word, emotion and flag, and no further cell: a sentence that lists the emotions is not an entry.
NRC_LINE = re.compile(
    rf'^(?P<word>[^\t,;|\n]*)[\t,;|][ "]*(?P<name>{"|".join(EMOTIONS + SENTIMENTS)})[ "]*[\t,;|]'
    r"(?P<flag>[^\t,;|\n]*)[ \t,;|]*$",
    re.IGNORECASE | re.MULTILINE,
)
HEADER = re.compile(r'^[ "]*word[ "]*[\t,;|][ "]*emotions?[ "]*[\t,;|]', re.IGNORECASE | re.MULTILINE)
FLAGGED = re.compile(r"[\t,;|] *1[ \t,;|]*$")
NRC_PADDING = ' \t,;|"'

Association = tuple[str, list[str]]
"""A word and the emotions that one row gives it."""


class LexiconEntry(Record):
    word: str
    emotions: tuple[str, ...]


class _Connotation(BaseModel):
    flags: list[Literal[0, 1]] = Field(alias="Emo", min_length=len(EMOTIONS), max_length=len(EMOTIONS))


def read_lexicon(source: Path, row_counts: RowCounts) -> list[LexiconEntry]:
    """The words that have an emotion, in lower case and sorted. A word's rows are merged."""
    file = find_file(source, "nrc_en.json", *TABLE_PATTERNS, "*wordlevel*.txt")
    emotions_by_word: dict[str, set[str]] = {}
    for raw_word, emotions in _read_associations(file):
        row_counts.read += 1
        word = collapse_whitespace(unicodedata.normalize("NFKC", raw_word)).lower()
        if not word:
            row_counts.record_dropped("no word")
        elif not emotions:
            row_counts.record_dropped("no emotion")
        else:
            if word in emotions_by_word:
                row_counts.record_dropped("merged with another row of the same word")
            if word not in emotions_by_word and not WORD.fullmatch(word):
                row_counts.record_changed("not one word, so never found; list it under phrases")
            emotions_by_word.setdefault(word, set()).update(emotions)
    if not emotions_by_word:
        raise InputError(f"{file}: no word has an emotion. Give a lexicon of {', '.join(EMOTIONS)}.")
    return [
        LexiconEntry(word=word, emotions=tuple(sorted(emotions_by_word[word])))
        for word in sorted(emotions_by_word)
    ]


def _read_associations(file: File) -> Iterator[Association]:
    text = "" if file.suffix.lower() in (".jsonl", *WORKBOOK_SUFFIXES) else read_text(file)
    if file.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        return _read_nrclex(file, text)
    flags = {_parse_nrc_flag(match) for match in NRC_LINE.finditer(text)}
    # Under a header, only a 0 shows that the third column says whether a word has the emotion.
    if False in flags or (True in flags and not HEADER.search(text)):
        return _read_nrc(file)
    return _read_table(file)


def _read_nrclex(file: File, text: str) -> Iterator[Association]:
    try:
        words = TypeAdapter(dict[str, list[str]]).validate_json(text)
    except ValidationError as error:
        raise InputError(
            f"{file}: not a lexicon ({describe_first_error(error)}). "
            'Write it as {"word": ["emotion", ...], ...}.'
        ) from error
    for word, names in words.items():
        yield word, _parse_emotion_names(names, f"{file}, at {word!r}")


def _read_nrc(file: File) -> Iterator[Association]:
    in_preamble = True  # Some releases begin with their terms of use.
    for number, line in enumerate_lines(file):
        match = NRC_LINE.match(line)
        if not line.strip(NRC_PADDING) or (in_preamble and not match and not FLAGGED.search(line)):
            in_preamble = in_preamble and not HEADER.match(line)
            continue
        in_preamble = False
        location = f"{file}, line {number}"
        if not match or (flag := _parse_nrc_flag(match)) is None:
            raise InputError(
                f"{location}: cannot read {line[:60]!r}. Write word<TAB>emotion<TAB>0 or 1, "
                f"with an emotion among {', '.join(EMOTIONS)}."
            )
        yield (
            match["word"].strip(NRC_PADDING),
            _parse_emotion_names([match["name"]], location) if flag else [],
        )


def _parse_nrc_flag(match: re.Match[str]) -> bool | None:
    return {"0": False, "1": True}.get(normalise_value(match["flag"].strip().strip(NRC_PADDING)))


def _read_table(file: File) -> Iterator[Association]:
    aliases = {"emotion": "emotions", "association": "flag"}
    rows = list(read_table(file, ("word",), ("conn", "emotions", "flag"), aliases))
    has_emotion_column = any(row["emotions"] for row in rows)
    for row in rows:
        yield row["word"], _parse_listed_emotions(row) if has_emotion_column else _parse_connotations(row)


def _parse_listed_emotions(row: Row) -> list[str]:
    is_associated = not row["flag"] or row.parse_choice("flag", {"0": False, "1": True})
    return _parse_emotion_names(re.findall(r"\w+", row["emotions"]), row.location) if is_associated else []


def _parse_connotations(row: Row) -> list[str]:
    try:
        flags = _Connotation.model_validate_json(row["conn"] or "{}").flags
    except ValidationError as error:
        raise InputError(
            f"{row.location}: no readable emotion column ({describe_first_error(error)}). "
            'Give a column emotions that names them, a column conn like {"Emo": [0, 1, ...]}, '
            "or lines of word<TAB>emotion<TAB>0 or 1."
        ) from error
    return [emotion for emotion, flag in zip(EMOTIONS, flags, strict=True) if flag]


def _parse_emotion_names(names: list[str], location: str) -> list[str]:
    names = [normalise_value(name) for name in names]
    if unknown := [name for name in names if name not in EMOTIONS + SENTIMENTS]:
        raise InputError(
            f"{location}: {unknown[0]!r} is not an emotion. Write one of: {', '.join(EMOTIONS)}."
        )
    return [name for name in names if name in EMOTIONS]
