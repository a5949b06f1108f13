"""Parse the rows of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from argframe.data.files import DecodedText
from argframe.errors import InputError

DELIMITERS = ",;\t|"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
CODE_FENCE = "```"
MARKDOWN_RULE = re.compile(r"[ :|]*---[- :|]*")

Rows = Iterator[tuple[int, list[str]]]


class MisplacedQuoteError(InputError):
    pass


def split_line(line: str, delimiter: str) -> list[str]:
    # The slice keeps a huge first line, such as a JSON file's, within the parser's limit.
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def parse_rows(decoded: DecodedText, header_line: int, delimiter: str) -> Rows:
    """The start line and the cells of each row after the header, which is on line `header_line`."""
    return (
        _parse_tsv_rows(decoded, header_line)
        if delimiter == "\t"
        else _parse_quoted_rows(decoded, header_line, delimiter)
    )


def find_unused_delimiter(decoded: DecodedText, header_line: int) -> str:
    """The first delimiter that splits no row, for a header of one cell, which contains no delimiter."""
    for delimiter in DELIMITERS:
        with suppress(MisplacedQuoteError):
            if all(
                len(cells) == 1 or not any(cells)
                for _, cells in _parse_quoted_rows(decoded, header_line, delimiter)
            ):
                return delimiter
    return "," if decoded.file.suffix.lower() == ".csv" else "\t"


def _parse_quoted_rows(decoded: DecodedText, header_line: int, delimiter: str) -> Rows:
    body = (line + "\n" for line in _iter_lines_after(decoded, header_line))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            yield line, cells
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise MisplacedQuoteError(
                f"{decoded.file}, line {line}: a cell has more than {csv.field_size_limit():,} characters. "
                "Shorten it, or close the quote that opens it."
            ) from error
        raise MisplacedQuoteError(
            f"{decoded.file}, line {line}: a quote is unclosed or misplaced ({error}). "
            'Put double quotes around the whole cell, and write each quote inside it as "".'
        ) from error


def _parse_tsv_rows(decoded: DecodedText, header_line: int) -> Rows:
    """Accepts both TSV dialects: with quoted cells, and with quotes as literal text."""
    tab_count = next(_iter_lines_after(decoded, header_line - 1)).count("\t")
    with suppress(MisplacedQuoteError):
        for number, cells in _parse_quoted_rows(decoded, header_line, "\t"):
            first_line, *later_lines = "\t".join(cells).split("\n")
            if later_lines and first_line.count("\t") == later_lines[-1].count("\t") == tab_count:
                raise InputError(
                    f"{decoded.file}, line {number}: the quote here may be text, "
                    "or open a cell of several lines. Save the table as CSV or xlsx."
                )
    if any(line.count("\t") != tab_count for line in _iter_lines_after(decoded, header_line) if line.strip()):
        yield from _parse_quoted_rows(decoded, header_line, "\t")
        return
    for number, text in enumerate(_iter_lines_after(decoded, header_line), start=header_line + 1):
        yield number, [_unquote_cell(cell.lstrip(" ")) for cell in text.split("\t")]


def _iter_lines_after(decoded: DecodedText, line_count: int) -> Iterator[str]:
    """The lines after the first `line_count`, without a Markdown fence or rule or a byte order mark.

    Concatenated files have a byte order mark in mid-file.
    """
    lines = enumerate((line.removeprefix("\ufeff") for line in decoded.iter_lines()), start=1)
    is_fenced = sum(title.startswith(CODE_FENCE) for _, title in islice(lines, line_count)) % 2
    for number, line in lines:
        if is_fenced and line.startswith(CODE_FENCE):
            break
        yield "" if number == line_count + 1 and "|" in line and MARKDOWN_RULE.fullmatch(line) else line
    if extra_line := next((number for number, line in lines if line.strip()), None):
        raise InputError(
            f"{decoded.file}, line {extra_line}: text follows the fence that closes the table. Remove it."
        )


def _unquote_cell(cell: str) -> str:
    return match[1].replace('""', '"') if (match := QUOTED.fullmatch(cell)) else cell
