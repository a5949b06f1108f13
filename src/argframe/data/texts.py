"""A user's texts, premises and phrases: the lines of a text file, or a table's column."""

import re
from collections.abc import Iterator
from pathlib import Path

from argframe.data.files import find_file
from argframe.data.marked import MarkedText, parse_marks
from argframe.data.tables import TABLE_PATTERNS, TABLE_SUFFIXES, Row, is_table, read_plain_lines, read_table
from argframe.errors import InputError
from argframe.records import Record
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace

# A hashtag inside a phrase, as in "the #resistance", starts no comment.
COMMENT = re.compile(r"^\s*#.*|\s#(\s.*|$)")


class Premise(Record):
    thread: str | None
    """Premises of one thread stay in one split."""
    text: str


def read_text_rows(source: Path, *text_aliases: str) -> Iterator[Row]:
    """Rows with `text`, `id` and `thread`; the last two may be empty."""
    file = find_file(source, "*.txt", *TABLE_PATTERNS)
    if is_table(file):
        aliases = dict.fromkeys(("sentence", *text_aliases), "text")
        rows = read_table(file, ("text",), ("id", "thread"), aliases)
    else:
        lines = read_plain_lines(file)
        rows = (
            Row(f"{file}, line {number}", {"text": line, "id": "", "thread": ""}) for number, line in lines
        )
    first_row = next(rows, None)
    if first_row is None:
        raise InputError(f"{file}: holds no text. Write one text a line, or a table with a column text.")
    yield first_row
    yield from rows


def read_marked_texts(source: Path, row_counts: RowCounts) -> list[MarkedText]:
    texts: dict[str, MarkedText] = {}
    for number, row in enumerate(_drop_empty_rows(read_text_rows(source), row_counts), start=1):
        identifier = row["id"] or f"text-{number}"
        if identifier in texts:
            raise InputError(
                f"{row.location}: the id {identifier!r} is already used. Give each text its own."
            )
        text, spans = parse_marks(row["text"], row.location)
        texts[identifier] = MarkedText(id=identifier, text=text, spans=spans)
    return list(texts.values())


def read_premises(source: Path, row_counts: RowCounts) -> Iterator[Premise]:
    for row in _drop_empty_rows(read_text_rows(source, "premise"), row_counts):
        yield Premise(thread=row["thread"] or None, text=collapse_whitespace(row["text"]))


def _drop_empty_rows(rows: Iterator[Row], row_counts: RowCounts) -> Iterator[Row]:
    for row in rows:
        row_counts.read += 1
        if row["text"]:
            yield row
        else:
            row_counts.record_dropped("no text")


def read_phrases(source: Path) -> list[str]:
    """The distinct phrases, in the order of the file."""
    file = find_file(source, "*.txt", *TABLE_PATTERNS)
    if is_table(file):
        lines = [row["phrase"] for row in read_table(file, ("phrase",), aliases={"phrases": "phrase"})]
    else:
        lines = [line for _, line in read_plain_lines(file)]
    if file.suffix.lower() not in TABLE_SUFFIXES:
        lines = [COMMENT.sub("", line) for line in lines]
    phrases = list(dict.fromkeys(filter(None, map(collapse_whitespace, lines))))
    if not phrases:
        raise InputError(f"{file}: holds no phrase. Write one phrase a line.")
    return phrases
