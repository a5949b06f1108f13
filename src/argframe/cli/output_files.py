"""Write records atomically to the user's output file."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any

from argframe.errors import InputError
from argframe.io import report_write_errors, write_atomically, write_csv

SUFFIXES = (".jsonl", ".csv", ".xlsx")
MAX_XLSX_CELL_CHARACTERS = 32_767
# Characters that XML cannot represent or would normalise, and text that looks like their escape sequence.
NEEDS_XLSX_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

Fields = dict[str, Any]


def check_output(path: Path | None, *inputs: Path | None, suffixes: Sequence[str] = SUFFIXES) -> None:
    """`inputs` are the files and directories that the command reads."""
    if path is None:
        return
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the output's name must end in {', '.join(suffixes)}.")
    # Unlike `is_dir`, `stat` raises an error for a name that the file system rejects.
    with report_write_errors(path), suppress(FileNotFoundError):
        path.stat()
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: name a file in a directory that exists.")
    for source in filter(None, inputs):
        if path.exists() and source.exists() and _contains_file(source, path):
            raise InputError(
                f"{path}: the output would replace the input, or part of it ({source}). Rename the output."
            )


def _contains_file(source: Path, file: Path) -> bool:
    """Whether `file` is `source` or is inside it, also through a symlink or a hard link."""
    members = chain([source], source.rglob("*", recurse_symlinks=True))
    return any(member.exists() and member.samefile(file) for member in members)


def write_output(path: Path, records: Iterable[Fields]) -> None:
    with write_atomically(path) as temporary_path:
        if path.suffix.lower() == ".jsonl":
            with temporary_path.open("w", encoding="utf-8") as file:
                file.writelines(json.dumps(record) + "\n" for record in records)
            return
        remaining = iter(records)
        first_record = next(remaining)
        rows = (
            [_serialise_cell(value) for value in record.values()]
            for record in chain([first_record], remaining)
        )
        (write_csv if path.suffix.lower() == ".csv" else _write_xlsx)(
            temporary_path, list(first_record), rows
        )


def _serialise_cell(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _write_xlsx(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    content = BytesIO()  # A zip file that fails on a full disk fails again when it is garbage-collected.

    def create_text_cell(text: str, row_number: int) -> Any:
        escaped = NEEDS_XLSX_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
        if len(escaped) > MAX_XLSX_CELL_CHARACTERS:
            raise InputError(
                f"{path.name}, row {row_number}: a cell is too long for xlsx. Write .jsonl or .csv."
            )
        cell = WriteOnlyCell(sheet, escaped)
        cell.data_type = "s"  # Otherwise "=…" would be a formula.
        return cell

    try:
        for row_number, row in enumerate(chain([header], rows), start=1):
            sheet.append(
                [create_text_cell(value, row_number) if isinstance(value, str) else value for value in row]
            )
    finally:
        workbook.save(content)  # Also closes the sheet's own temporary file.
    path.write_bytes(content.getbuffer())
