"""Read CSV, TSV, JSON Lines and xlsx tables, in the dialects that users and spreadsheets produce."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from pydantic import TypeAdapter, ValidationError

from argframe.data.columns import Columns, normalise_name
from argframe.data.delimited import find_unused_delimiter, parse_rows
from argframe.data.files import File, decode_file, describe_first_error, enumerate_lines
from argframe.data.headers import find_header_line, find_header_row, has_known_header
from argframe.data.sheets import WORKBOOK_SUFFIXES, NoValue, format_cell, read_sheets
from argframe.errors import InputError
from argframe.text import normalise_value

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", *WORKBOOK_SUFFIXES)
TABLE_PATTERNS = tuple(f"*{suffix}" for suffix in TABLE_SUFFIXES)
JSON_SUFFIXES = (".json", ".ndjson")
NON_TABLE_SUFFIXES = (".md", ".markdown", ".zip", *JSON_SUFFIXES)

ErrorHandler = Callable[[InputError], None]

_JSON_OBJECT = TypeAdapter(dict[str, Any])


@dataclass(frozen=True)
class Row:
    location: str
    """The file, and the line or row in it."""
    cells: Mapping[str, str]
    """The unstripped cells, keyed by the caller's column names."""

    def __getitem__(self, column: str) -> str:
        """The cell without padding."""
        return self.cells[column].strip()

    def parse_choice[T](self, column: str, meanings: Mapping[str, T]) -> T:
        """Look up the normalised cell in `meanings`, whose keys are lower-case. "2.0" matches "2"."""
        value = normalise_value(self[column])
        if value not in meanings:
            raise InputError(
                f"{self.location}: {self[column][:60]!r} is not a known {column}. "
                f"Write one of: {', '.join(filter(None, meanings))}."
            )
        return meanings[value]


def is_table(file: File) -> bool:
    """Whether `file` has a table's suffix, or is plain text that starts with a known header."""
    suffix = file.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        return True
    return suffix not in NON_TABLE_SUFFIXES and file.is_file() and has_known_header(decode_file(file))


def read_plain_lines(file: File) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file that is not a table."""
    _reject_json(file)
    return enumerate_lines(file)


def _raise_error(error: InputError) -> None:
    raise error


def read_table(
    file: File,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    on_invalid_row: ErrorHandler = _raise_error,
) -> Iterator[Row]:
    """The rows under the header that names `columns`, or their synonyms.

    An absent `optional` column reads as empty. `aliases` maps other header names to column names.
    A row with more cells than the header, or with a workbook's error in one of them, goes
    to `on_invalid_row`.
    """
    _reject_json(file)
    expected = Columns(columns, optional, aliases or {})
    if file.suffix.lower() == ".jsonl":
        return _read_json_rows(file, expected)
    read_rows = _read_workbook_rows if file.suffix.lower() in WORKBOOK_SUFFIXES else _read_delimited_rows
    return read_rows(file, expected, on_invalid_row)


def read_headerless_table(file: File, columns: Sequence[str]) -> Iterator[Row]:
    """The rows of a tab-separated file that has no header, and in which a quote is plain text."""
    for number, line in enumerate_lines(file):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < len(columns) or any(cells[len(columns) :]):
            raise InputError(
                f"{file}, line {number}: {len(cells)} tab-separated cells, not {len(columns)}. "
                f"Write every line as {'<TAB>'.join(columns)}, with no title above."
            )
        if list(map(normalise_name, cells[: len(columns)])) != list(columns):
            yield Row(f"{file}, line {number}", dict(zip(columns, cells, strict=False)))


def _reject_json(file: File) -> None:
    """Otherwise the lines of a JSON file would be read as text or CSV, braces included."""
    if file.suffix.lower() in JSON_SUFFIXES:
        raise InputError(f"{file}: JSON is read only from a .jsonl file. Write one object a line into one.")


def _read_delimited_rows(file: File, columns: Columns, on_error: ErrorHandler) -> Iterator[Row]:
    decoded = decode_file(file)
    header_line, delimiter, header = find_header_line(decoded, columns)
    indices = columns.resolve_indices(f"{file}, line {header_line}", header)
    if len(header) == 1:
        delimiter = find_unused_delimiter(decoded, header_line)
    for line, cells in parse_rows(decoded, header_line, delimiter):
        if any(map(str.strip, cells[len(header) :])):
            cause = f"{file}, line {line}: {len(cells)} cells under a header of {len(header)}."
            on_error(InputError(f"{cause} Put double quotes around any cell that holds {delimiter!r}."))
        elif _is_data_row(cells, header):
            yield Row(f"{file}, line {line}", columns.select_cells(cells, indices))


def _read_workbook_rows(file: File, columns: Columns, on_error: ErrorHandler) -> Iterator[Row]:
    sheets = read_sheets(file)
    name, start = find_header_row(file, sheets, columns)
    location, header = f"{file}, sheet {name}, row", sheets[name][start]
    indices = columns.resolve_indices(f"{location} {start + 1}", header)
    names = columns.select_cells(header, indices)
    # A header's cells may be merged over several rows.
    body = dropwhile(
        lambda row: columns.select_cells(row[1], indices) == names, enumerate(sheets[name][start:], start + 1)
    )
    for number, cells in body:
        row = Row(f"{location} {number}", columns.select_cells(cells, indices))
        if invalid_columns := [column for column, cell in row.cells.items() if isinstance(cell, NoValue)]:
            column = invalid_columns[0]
            cause = f"{row.location}: the {column} is {row[column] or 'a formula with no stored value'}."
            on_error(
                InputError(f"{cause} Type its value there, with an apostrophe before a leading =, + or -.")
            )
        elif _is_data_row(cells, header):
            yield row


def _read_json_rows(file: File, columns: Columns) -> Iterator[Row]:
    for number, line in enumerate_lines(file):
        location = f"{file}, line {number}"
        try:
            fields = _JSON_OBJECT.validate_json(line)
        except ValidationError as error:
            raise InputError(
                f"{location}: {describe_first_error(error)}. Write one JSON object a line."
            ) from error
        indices = columns.resolve_indices(location, list(fields))
        values = list(fields.values())
        for name, index in indices.items():
            if isinstance(values[index], list | dict):
                raise InputError(f"{location}: {name} is a list or an object. Write it as one string.")
        yield Row(location, columns.select_cells(list(map(format_cell, values)), indices))


def _is_data_row(cells: list[str], header: list[str]) -> bool:
    """False for an empty row, and for the header, which concatenated files repeat."""
    return any(map(str.strip, cells)) and not (cells == header and len(header) > 1)
