"""The table of data sources, and the hashes that identify the content of each."""

from functools import cache
from pathlib import Path

from argframe.errors import InputError
from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.provenance.hashes import hash_files
from argframe.provenance.origins import Source, SourceFile
from argframe.workflow.settings import USER_DATA_SETTINGS
from argframe.workflow.source import find_local_origin

EXTERNAL_OUTPUTS = Source(credit="supplied by the user", licence="unknown", redistribute=False)


@cache
def load_source_table() -> dict[str, Source]:
    table = read_yaml(locate_resource("sources.yaml"))
    return {name: Source(**entry) for name, entry in table.items()}


@cache
def identify_source(name: str, user_path: Path | None) -> Source:
    """Return the entry of the source `name`, with the hashes of its files if they are local."""
    source = load_source_table().get(name, EXTERNAL_OUTPUTS)
    if user_path and name in load_source_table() and name not in USER_DATA_SETTINGS:
        licence = f"unknown; stands in for {name} ({source.licence})"
        source = Source(credit="supplied by the user", licence=licence, redistribute=False)
    origin = find_local_origin(source, user_path)
    if origin is None or source.files:
        return source
    files = {file: SourceFile(sha256=sha256) for file, sha256 in hash_files(origin).items()}
    if not files:
        raise InputError(f"paths.{name}: the directory {origin} is empty. Name the one that holds the data.")
    return source.model_copy(update={"files": files})
