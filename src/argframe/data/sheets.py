"""The cells of an xlsx or xlsm workbook, as text."""

import io
import math
import re
import zipfile
from typing import Any

from argframe.data.files import MAX_BYTES, READ_ERRORS, File, read_bytes
from argframe.errors import InputError

Sheet = list[list[str]]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MERGED_RANGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


class NoValue(str):
    """A cell that holds an error, or a formula that was never computed."""


def read_sheets(file: File) -> dict[str, Sheet]:
    # Imported here, because openpyxl takes longer to import than all else that the Snakefile needs.
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    content = io.BytesIO(read_bytes(file))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_BYTES:
            raise InputError(f"{file}: unpacks to more than {MAX_BYTES // 10**6} MB. Split it.")
        sheets = {}
        # data_only=True gives the stored values, and data_only=False shows which cells are formulas.
        values, formulas = (
            load_workbook(content, read_only=True, data_only=data_only) for data_only in (True, False)
        )
        for sheet, formula_sheet in zip(values.worksheets, formulas.worksheets, strict=True):
            # Some programs store dimensions that omit rows.
            sheet.reset_dimensions()
            formula_sheet.reset_dimensions()
            rows = [
                list(map(_read_cell, *row_pair, strict=True))
                for row_pair in zip(sheet.rows, formula_sheet.rows, strict=True)
            ]
            # openpyxl lists merged ranges only for an editable sheet, which allocates every empty cell too.
            for merged in MERGED_RANGE.findall(sheet._get_source().read()):
                left, top, _, bottom = range_boundaries(merged.decode())
                _fill_merged_column(rows[top - 1 : bottom], left - 1)
            sheets[sheet.title] = rows
    except (*READ_ERRORS, KeyError, SyntaxError, ValueError) as error:
        raise InputError(f"{file}: is no readable xlsx workbook ({error}). Save it again as xlsx.") from error
    return sheets


def format_cell(value: Any) -> str:
    """Format an integral float as an integer, because a spreadsheet stores 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value)


def _read_cell(value_cell: Any, formula_cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    # A formula whose result is the empty text has no value either, but has the type "str".
    is_uncomputed = (
        formula_cell.data_type == "f" and value_cell.value is None and value_cell.data_type != "str"
    )
    if is_uncomputed or value_cell.data_type == "e":
        return NoValue(format_cell(value_cell.value))
    # An escaped emoji is a UTF-16 surrogate pair.
    return str(unescape(format_cell(value_cell.value)).encode("utf-16", "surrogatepass").decode("utf-16"))


def _fill_merged_column(rows: Sheet, column: int) -> None:
    """Copy a merged cell, such as the topic of several arguments, to each of its non-empty rows."""
    for row in filter(any, rows):
        row += [""] * (column + 1 - len(row))
        row[column] = next(iter(rows[0][column:]), "")
