from pathlib import Path

from argframe.provenance.origins import Source
from argframe.workflow.fetching import fetch_source


def main(
    output_directory: Path, name: str, source: Source, paths: dict[str, Path], mirror: Path | None
) -> None:
    fetch_source(name, source, paths, mirror, output_directory)
