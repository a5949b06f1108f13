"""Copy or download a source's files into a run, and verify their hashes."""

import shutil
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path

from argframe.errors import InputError
from argframe.provenance.hashes import hash_file
from argframe.provenance.origins import Source
from argframe.workflow.downloads import ContentError, check_content, download_file
from argframe.workflow.source import find_local_origin


def fetch_source(
    name: str, source: Source, paths: Mapping[str, Path], mirror: Path | None, output_directory: Path
) -> None:
    """Fetch each file from `paths[name]`, else from `mirror` if it has the file, else from its URL."""
    remedy = f"Put `paths: {{{name}: PATH}}` in config.yaml to use your own copy."
    if not source.files:
        raise InputError(f"The source {name} cannot be downloaded ({source.licence}). {remedy}")
    origin = find_local_origin(source, paths.get(name)) or (mirror and mirror / name)
    for file_name, expected in source.files.items():
        target = output_directory / file_name
        target.parent.mkdir(parents=True, exist_ok=True)
        local_file = origin and (origin if origin.is_file() else origin / file_name)
        location = str(local_file if local_file and local_file.is_file() else expected.url)
        content_type = None
        try:
            if local_file and local_file.is_file():
                shutil.copyfile(local_file, target)
            else:
                content_type = download_file(location, target)
            if not expected.sha256:
                check_content(target, content_type)
        except (OSError, HTTPException, ContentError) as error:
            raise InputError(
                f"Could not fetch {file_name} of the source {name} from {location}: {error}. "
                f"Set `mirror` to a directory that holds {name}/{file_name}. Or: {remedy}"
            ) from error
        if expected.sha256 and (actual_sha256 := hash_file(target)) != expected.sha256:
            raise InputError(
                f"{location} has the sha256 {actual_sha256}, "
                f"but the source {name} expects {expected.sha256}. "
                f"If the file is damaged, fetch it again. If you changed it on purpose: {remedy}"
            )
