"""The origin of a base model or a data source.

The table of sources is in another module, so that a new entry there refetches no other source.
"""

from collections.abc import Mapping
from pathlib import Path

from argframe.records import Record, Settings, read_record

ORIGIN_FILE = "origin.json"


class ModelOrigin(Record):
    version: int = 1
    name: str
    revision: str | None
    """The hub commit of the files, possibly a safetensors conversion. None for a local directory."""
    licence: str | None


def read_model_origins(artifacts: Mapping[str, Path]) -> dict[str, ModelOrigin]:
    """The origins of those artifacts that are base models."""
    files = {name: path / ORIGIN_FILE for name, path in artifacts.items() if name.startswith("models/base/")}
    return {name: read_record(file, ModelOrigin) for name, file in files.items()}


class SourceFile(Settings):
    url: str | None = None
    sha256: str | None = None


class Source(Settings):
    """Identifies the content but not its local path, so that moving a file triggers no rerun."""

    credit: str
    licence: str
    redistribute: bool
    """Whether its text, and files that quote it, may go into an export."""
    files: dict[str, SourceFile] = {}
    bundled: str | None = None
    """A file or directory under `resources/`."""
    package: str | None = None
    """`distribution:path` of a file inside an installed Python package."""
