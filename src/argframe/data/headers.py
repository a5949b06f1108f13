"""Find where a table starts: the line of a text file, or the sheet and row of a workbook."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from argframe.data.columns import KNOWN_NAMES, Columns, normalise_name
from argframe.data.delimited import DELIMITERS, split_line
from argframe.data.files import DecodedText, File
from argframe.data.sheets import Sheet
from argframe.errors import InputError

MAX_TITLE_LINES = 50
MAX_PLAIN_TEXT_TITLE_LINES = 10
MAX_NOTES_ROWS = 20
SINGLE_COLUMN_HEADER = re.compile(r'"?(id|text|sentence|premise|phrase)s?"?', re.IGNORECASE)
NOTES_SHEET_NAME = re.compile(
    r"^(notes?|read_?me)(_|$)|(^|_)(notes?|read_?me|about|info(rmation)?|instructions?|guide(lines)?|help"
    r"|code_?book|dictionary|legend|metadata|description|documentation|licen[cs]e|cover|summary)$"
)


def find_header_line(decoded: DecodedText, columns: Columns) -> tuple[int, str, list[str]]:
    """The line number, delimiter and cells of the header: the first best match, split most finely."""
    candidates = [
        (number, delimiter, split_line(line, delimiter))
        for number, line in enumerate([*islice(decoded.iter_lines(), MAX_TITLE_LINES + 1), ""], start=1)
        for delimiter in DELIMITERS
    ]
    return max(candidates, key=lambda line: (columns.score_header(line[2]), -line[0], len(line[2])))


def has_known_header(decoded: DecodedText) -> bool:
    """Whether a plain-text file is a table with a known column name, and not prose or a list."""
    lines = list(islice(decoded.iter_lines(), MAX_TITLE_LINES))
    # Before a blank line, the word is the heading of a document.
    if lines and SINGLE_COLUMN_HEADER.fullmatch(lines[0].strip()) and all(map(str.strip, lines[1:2])):
        return True
    lines = [line for line in lines if line.strip()]
    return any(
        _is_header(lines, index, delimiter)
        for index in range(min(len(lines), MAX_PLAIN_TEXT_TITLE_LINES + 1))
        for delimiter in DELIMITERS
    )


def find_header_row(file: File, sheets: Mapping[str, Sheet], columns: Columns) -> tuple[str, int]:
    """The sheet name and row index of the header. Raises InputError if another sheet also has data."""
    candidates = [
        (name, index, row)
        for name, rows in sheets.items()
        for index, row in enumerate(rows[: MAX_TITLE_LINES + 1] or [[]])
    ]
    name, index, header = max(
        candidates, key=lambda row: (columns.score_header(row[2]), not _is_notes_sheet(row[0]))
    )
    indices = columns.resolve_indices(f"{file}, sheet {name}, row {index + 1}", header)
    for other_name, _, row in candidates:
        if other_name != name and _is_second_header(row, columns, other_name):
            raise InputError(
                f"{file}: the sheets {name} and {other_name} both hold such a table. "
                "Merge their rows into one sheet, or keep only one."
            )
    for other_name, rows in sheets.items():
        if other_name != name and not _is_notes_sheet(other_name) and _has_data(rows, columns, indices):
            raise InputError(
                f"{file}: the sheet {other_name} has data, but no header with {', '.join(columns.required)}. "
                f'Move its rows to the sheet {name} or, to have it ignored, start its name with "Notes".'
            )
    return name, index


def _is_header(lines: Sequence[str], index: int, delimiter: str) -> bool:
    header = split_line(lines[index], delimiter)
    known_count = sum(normalise_name(cell) in KNOWN_NAMES for cell in header)
    # Prose has ", " and "; " too, as in "They call, text, and write", so one known name is not enough.
    is_punctuation = delimiter in ",;" and f"{delimiter} " in lines[index]
    if len(header) < 2 or known_count <= (len(header) // 2 if is_punctuation else 0):
        return False
    # Below a full row, one known name is a value, such as the label "claim".
    if (
        index
        and known_count == 1
        and _count_filled_cells(split_line(lines[index - 1], delimiter)) >= len(header)
    ):
        return False
    rows = [split_line(line, delimiter) for line in lines[index + 1 :]]
    full_row_count = sum(len(row) >= len(header) for row in rows)
    # Cells that span lines make rows look short, so an unambiguous header is accepted regardless of the rows.
    is_unambiguous = index == 0 and known_count > 1 and not is_punctuation
    return is_unambiguous or 2 * full_row_count > len(rows) or (not rows and known_count > 1)


def _is_notes_sheet(sheet_name: str) -> bool:
    return bool(NOTES_SHEET_NAME.search(normalise_name(sheet_name)))


def _is_second_header(row: Sequence[str], columns: Columns, sheet_name: str) -> bool:
    matches = columns.match_header(row)
    # In notes, one synonym, such as "Comments", is a heading.
    is_heading = _is_notes_sheet(sheet_name) and len(matches) == 1 and not columns.has_exact_names(row)
    return matches.keys() >= set(columns.required) and not is_heading


def _has_data(rows: Sheet, columns: Columns, indices: Mapping[str, int]) -> bool:
    """Whether the sheet is long, or has a partial header or a row that would fit the table at `indices`."""
    filled_rows = [row for row in rows if _count_filled_cells(row)]
    return len(filled_rows) > MAX_NOTES_ROWS or any(
        len(columns.match_header(row)) > 1
        or _count_filled_cells(row) >= max(len(columns.required), 2)
        or all(columns.select_cells(row, indices)[name].strip() for name in columns.required)
        for row in filled_rows
    )


def _count_filled_cells(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
