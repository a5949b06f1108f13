"""Locate a data source on the local file system."""

from importlib.metadata import distribution
from pathlib import Path

from argframe.locations import locate_resource
from argframe.provenance.origins import Source


def find_local_origin(source: Source, user_path: Path | None) -> Path | None:
    """Return the local file or directory from which `source` is copied, or None if it is downloaded."""
    if user_path:
        return user_path
    if source.package:
        name, member = source.package.split(":")
        return Path(str(distribution(name).locate_file(member)))
    return locate_resource(source.bundled) if source.bundled else None
