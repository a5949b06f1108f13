"""Content hashes of files and directories."""

import hashlib
from pathlib import Path


def hash_file(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def list_files_under(path: Path) -> dict[str, Path]:
    """Return a directory's files by relative path, or a single file by name. Hidden files are skipped."""
    if path.is_file():
        return {path.name: path}
    files = {file.relative_to(path).as_posix(): file for file in path.rglob("*") if file.is_file()}
    return {name: files[name] for name in sorted(files) if "/." not in f"/{name}"}


def hash_files(path: Path) -> dict[str, str]:
    return {name: hash_file(file) for name, file in list_files_under(path).items()}
