"""Locate what needs no run: hub models, the shipped adapters and the installed sources."""

from pathlib import Path

from argframe import artifacts
from argframe.errors import InputError
from argframe.locations import ROOT
from argframe.models.records import (
    ADAPTED_FILES,
    FRAME_TERMS_FILE,
    TRAINING_RECORD_FILE,
    UNMERGED_ADAPTER_DIRECTORY,
)
from argframe.provenance.record import read_job_record
from argframe.workflow.source import find_local_origin
from argframe.workflow.source_table import load_source_table

ADAPTERS = ROOT / "resources" / "adapters"
ADAPTER_NAMES: dict[str, str] = {artifact: role for role, artifact in artifacts.ADAPTED_MODELS.items()}
FRAME_TERMS = ADAPTERS / "best_generator" / FRAME_TERMS_FILE


def locate_model(reference: str) -> Path:
    """`reference` is a directory, a hub name or `name@revision`. Only the first download needs the hub."""
    if Path(reference).is_dir():
        return Path(reference)
    from argframe.workflow.base_models import download_snapshot

    name, _, revision = reference.partition("@")
    try:
        return download_snapshot(name, revision or None, "config.json", "*.safetensors")
    except Exception as error:  # The hub client and its HTTP library share no narrower base class.
        raise InputError(
            f"{name} is no directory, and could not be downloaded ({type(error).__name__}). "
            "Check the name and the network, or name a run with --from."
        ) from error


def assemble_adapted_model(name: str, directory: Path) -> Path:
    """Fill `directory` with links to the shipped adapter `name` and to the base model that it adapts."""
    if not directory.exists():
        adapter = ADAPTERS / name
        [origin] = read_job_record(adapter / TRAINING_RECORD_FILE).models.values()
        base_files = locate_model(f"{origin.name}@{origin.revision}").iterdir()
        targets = {file.name: file for file in base_files} | {file: adapter / file for file in ADAPTED_FILES}
        directory.mkdir()
        for file_name, target in (targets | {UNMERGED_ADAPTER_DIRECTORY: adapter}).items():
            (directory / file_name).symlink_to(target.resolve())
    return directory


def locate_installed_source(name: str) -> Path:
    """The path of a source that is bundled with this package or with one of its dependencies."""
    if origin := find_local_origin(load_source_table()[name], None):
        return origin
    raise InputError(f"The source {name} is not installed. Name a run with --from.")
