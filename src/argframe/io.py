"""Read YAML, replace a file atomically, and write CSV with formulas escaped."""

import csv
import errno
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from argframe.errors import InputError

NO_SPACE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Also matches after leading apostrophes, so that escaping with one more apostrophe is reversible.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_yaml(path: Path) -> Any:
    """Uses the C parser, because every command and job reads several YAML files at startup."""
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path that replaces `path`, or its symlink's target, on success. Keeps the mode."""
    target = path.resolve()
    if path.exists() and not path.is_file():
        with report_write_errors(path, NO_SPACE_ERRORS):
            yield path  # A rename would replace the pipe or device itself.
        return
    with report_write_errors(path):
        directory = TemporaryDirectory(dir=target.parent, prefix=".argframe-")
    with directory as name:
        temporary_path = Path(name, path.name)
        # The caller may compute while it writes, so another OSError may be unrelated to `path`.
        with report_write_errors(path, NO_SPACE_ERRORS):
            yield temporary_path
        with report_write_errors(path):
            if target.exists():
                shutil.copymode(target, temporary_path)
            temporary_path.replace(target)


@contextmanager
def report_write_errors(name: Path | str, error_codes: tuple[int, ...] = ()) -> Iterator[None]:
    """Convert an OSError to an InputError that names `name`. `error_codes` restricts the errno values."""
    try:
        yield
    except OSError as error:
        if error_codes and error.errno not in error_codes:
            raise
        raise InputError(f"{name}: cannot be written ({error.strerror}).") from error


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], with_bom: bool = False
) -> None:
    """`with_bom` adds the byte order mark without which Excel misreads UTF-8."""
    with path.open("w", encoding="utf-8-sig" if with_bom else "utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(map(_escape_formula, row) for row in rows)


def unescape_formula(cell: str) -> str:
    """Invert the escaping of `write_csv`."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _escape_formula(cell: object) -> object:
    """Prefix an apostrophe, so that a spreadsheet does not evaluate the text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
