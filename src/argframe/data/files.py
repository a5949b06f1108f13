"""Find the files of a source, and read them as text."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes
from pydantic import ValidationError

from argframe.data.formats import describe_unsupported_format
from argframe.errors import InputError

File = Path | zipfile.Path
"""A file on disk or inside a zip archive."""

MAX_BYTES = 500 * 10**6
"""The size limit of any file except one of forum posts."""
# An encrypted archive raises RuntimeError.
READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError)
UTF_16_CODECS = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
# Unlike str.splitlines, this does not split at U+2028, which forum posts contain.
LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")


@dataclass(frozen=True)
class DecodedText:
    file: File
    text: str
    """Without the byte order mark, and with the original line terminators."""
    encoding: str
    has_bom: bool

    def iter_lines(self) -> Iterator[str]:
        """The lines without their terminators."""
        return (match[1] for match in LINE.finditer(self.text))

    def encode(self, text: str) -> bytes:
        """Encode `text` with the file's encoding and byte order mark."""
        try:
            return ("\ufeff" + text if self.has_bom else text).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self.file}: its encoding, {self.encoding}, cannot represent "
                f"{error.object[error.start]!r}. Save the file as UTF-8."
            ) from error


def list_visible_paths(source: Path) -> list[Path]:
    """The visible files in a directory, at any depth, without opening archives; `[source]` for a file."""
    if source.is_file():
        return [source]
    paths = (path for path in sorted(source.rglob("*")) if path.is_file())
    return [path for path in paths if _is_visible(path.relative_to(source).as_posix())]


def list_files(source: Path) -> list[File]:
    """The visible files in a directory or a zip archive, at any depth; `[source]` for a plain file."""
    try:
        source.stat()
    except FileNotFoundError as error:
        raise InputError(f"{source}: no such file or directory. Check the path.") from error
    except OSError as error:
        raise InputError(f"{source}: cannot be read ({error.strerror}). Check the path.") from error
    if source.is_dir():
        return [file for path in list_visible_paths(source) for file in list_files(path)]
    if not source.is_file():
        raise InputError(f"{source}: is a pipe or a device, and cannot be read twice. Save it as a file.")
    if source.suffix.lower() != ".zip":
        return [source]
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise InputError(f"{source}: the zip archive is damaged ({error}). Download it again.") from error
    names = sorted(member.filename for member in archive.infolist() if not member.is_dir())
    return [zipfile.Path(archive, name) for name in names if _is_visible(name)]


def find_file(source: Path, *patterns: str) -> File:
    """The source's only file or, among several, the only one whose name matches a pattern."""
    files = list_files(source)
    return files[0] if len(files) == 1 else _find_single_match(source, files, patterns)


def find_named_file(source: Path, name: str) -> File:
    """The only file called `name` in a source of several files."""
    return _find_single_match(source, list_files(source), (name,))


def read_bytes(file: File) -> bytes:
    with _open_file(file) as stream:
        return stream.read()


def decode_file(file: File) -> DecodedText:
    """Decode UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    content = read_bytes(file)
    if message := describe_unsupported_format(file.name, content):
        raise InputError(f"{file}: {message}")
    # chunk_size=0 disables the library's plausibility scoring, which rejects short or symbol-heavy text.
    # The result is then the first valid encoding of: the byte order mark's, UTF-8, Windows-1252.
    match = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(
            f"{file}: is not text in UTF-8, Windows-1252 or UTF-16 with a byte order mark, or contains NUL. "
            'Save it as UTF-8 text ("CSV UTF-8" in a spreadsheet).'
        )
    encoding = UTF_16_CODECS[content[:2]] if match.encoding == "utf_16" else match.encoding
    return DecodedText(file, str(match), encoding, has_bom=match.bom)


def read_lines(file: File) -> Iterator[str]:
    """The lines of a text file, without their line terminators."""
    return decode_file(file).iter_lines()


def read_text(file: File) -> str:
    return "\n".join(read_lines(file))


def enumerate_lines(file: File) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    return ((number, line) for number, line in enumerate(read_lines(file), start=1) if line.strip())


def describe_first_error(error: ValidationError) -> str:
    """The JSON path and the message of the first validation error."""
    details = error.errors()[0]
    path = "/".join(map(str, details["loc"]))
    return f"{path}: {details['msg']}" if path else details["msg"]


@contextmanager
def _open_file(file: File) -> Iterator[IO[bytes]]:
    try:
        with file.open("rb") as stream:
            size = file.stat().st_size if isinstance(file, Path) else file.root.getinfo(file.at).file_size
            if size > MAX_BYTES:
                raise InputError(f"{file}: is larger than {MAX_BYTES // 10**6} MB. Split it.")
            yield stream
    except READ_ERRORS as error:
        raise InputError(f"{file}: cannot be read ({error}). Check the path and the file.") from error


def _is_visible(relative_path: str) -> bool:
    return not any(part.startswith((".", "~$", "__MACOSX")) for part in relative_path.split("/"))


def _find_single_match(source: Path, files: list[File], patterns: tuple[str, ...]) -> File:
    matches = [
        file for file in files if any(fnmatch(file.name.lower(), pattern.lower()) for pattern in patterns)
    ]
    expected = " or ".join(patterns)
    if not matches:
        raise InputError(f"{source}: holds no file named {expected}. Give a directory that holds one.")
    if len(matches) > 1:
        names = ", ".join(file.name for file in matches[:5])
        raise InputError(f"{source}: several files match {expected} ({names}). Give a path with only one.")
    return matches[0]
