"""A table of arguments: Webis-Argument-Framing-19 in either dialect, or a user's own."""

import re
from collections import Counter
from pathlib import Path

from argframe.data.arguments import STANCES, Argument, derive_content_id
from argframe.data.columns import ID_ALIAS
from argframe.data.files import find_file
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.errors import InputError
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace

COLUMNS = ("topic", "premise", "conclusion")


def read_arguments(source: Path, row_counts: RowCounts) -> list[Argument]:
    file = find_file(source, *TABLE_PATTERNS)
    arguments = []
    locations_by_id: dict[str, str] = {}
    content_id_counts: Counter[str] = Counter()
    for row in read_table(file, COLUMNS, ("id", "stance", "frame"), ID_ALIAS):
        row_counts.read += 1
        cells = {column: collapse_whitespace(cell) for column, cell in row.cells.items()}
        texts = {column: cells[column] for column in COLUMNS} | {"premise": clean_premise(cells["premise"])}
        if empty_columns := [column for column, text in texts.items() if not text]:
            row_counts.record_dropped(f"empty {empty_columns[0]}")
            continue
        if not (identifier := cells["id"]):
            content_id = derive_content_id(texts["topic"], texts["premise"])
            content_id_counts[content_id] += 1
            identifier = (
                content_id
                if content_id_counts[content_id] == 1
                else f"{content_id}-{content_id_counts[content_id]}"
            )
        if (first_location := locations_by_id.setdefault(identifier, row.location)) != row.location:
            raise InputError(
                f"{row.location}: the id {identifier!r} is already used on "
                f"{first_location.rpartition(', ')[2]}. Give each argument an id of its own."
            )
        row_counts.record_changed(
            "stray punctuation removed around the premise", texts["premise"] != cells["premise"]
        )
        row_counts.record_changed("no frame", not cells["frame"])
        stance = row.parse_choice("stance", STANCES)
        row_counts.record_changed("no stance", stance is None)
        arguments.append(Argument(id=identifier, **texts, stance=stance, frame=cells["frame"]))
    if not arguments:
        raise InputError(f"{file}: holds no complete argument. Fill in {', '.join(COLUMNS)} on each row.")
    return arguments


def clean_premise(premise: str) -> str:
    """Remove scraping artifacts: a leading colon or dash, and outer quotes that are unpaired or enclosing."""
    premise = re.sub(r"^(:\s*|-\s+)", "", premise)
    quote_count = len(re.findall('["“”]', premise))
    if quote_count == 2 and premise[0] == premise[-1] == '"':
        return premise[1:-1].strip()
    if quote_count % 2:
        return (premise[1:] if premise[0] == '"' else premise.removesuffix('"')).strip()
    return premise
