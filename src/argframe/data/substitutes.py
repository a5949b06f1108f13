"""A marked span with rated replacements."""

from collections.abc import Iterator
from pathlib import Path

from argframe.data.files import find_file
from argframe.data.marked import MarkedText, parse_marks
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.records import Record

DELETION = "-"


class Substitute(Record):
    forms: tuple[str, ...]
    """Its inflections that may fit the span, the likeliest first. "" is a deletion."""
    acceptance: float
    """The share of the raters who would use it."""

    @property
    def is_accepted(self) -> bool:
        return self.acceptance > 0.5


class RatedTarget(MarkedText):
    """A text with one span."""

    substitutes: list[Substitute]


def read_labelled_edits(source: Path) -> Iterator[RatedTarget]:
    """Read the columns `text`, `accepted` and `rejected`. The last two separate replacements by `|`."""
    file = find_file(source, *TABLE_PATTERNS)
    for number, row in enumerate(read_table(file, ("text", "accepted", "rejected")), start=1):
        text, spans = parse_marks(row["text"], row.location)
        substitutes = [
            Substitute(forms=("" if wording == DELETION else wording,), acceptance=acceptance)
            for column, acceptance in {"accepted": 1, "rejected": 0}.items()
            for wording in filter(None, map(str.strip, row[column].split("|")))
        ]
        yield RatedTarget(id=str(number), text=text, spans=spans, substitutes=substitutes)
