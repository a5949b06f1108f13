"""Read Warriner's norms: people's ratings of the valence and arousal of lemmas, from 1 to 9."""

from pathlib import Path
from typing import NamedTuple

from argframe.data.files import find_file
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.errors import InputError

COLUMNS = {"Word": "word", "V.Mean.Sum": "valence", "A.Mean.Sum": "arousal"}


class Affect(NamedTuple):
    valence: float
    arousal: float


def read_word_ratings(source: Path) -> dict[str, Affect]:
    ratings = {}
    for row in read_table(find_file(source, *TABLE_PATTERNS), list(COLUMNS.values()), aliases=COLUMNS):
        try:
            affect = Affect(*(float(row[name].replace(",", ".")) for name in Affect._fields))
        except ValueError as error:
            raise InputError(f"{row.location}: a rating is no number ({error}).") from error
        if not all(1 <= rating <= 9 for rating in affect):
            raise InputError(f"{row.location}: the ratings {tuple(affect)} are not between 1 and 9.")
        ratings[row["word"].lower()] = affect
    return ratings
