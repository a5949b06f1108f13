"""Add a pretrained model to a run as a directory of symlinks, so that later jobs need no network."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from huggingface_hub import (
    constants,
    get_repo_discussions,
    hf_hub_download,
    is_offline_mode,
    model_info,
    snapshot_download,
)
from huggingface_hub.file_download import repo_folder_name

from argframe.errors import InputError
from argframe.provenance.hashes import list_files_under
from argframe.provenance.origins import ORIGIN_FILE, ModelOrigin
from argframe.records import write_record
from argframe.workflow.model_kinds import check_model_kind

SUPPORT_FILES = ["*.json", "*.txt", "*.model"]
OTHER_RUNTIME_FILES = ["onnx/*", "openvino/*", "coreml/*"]
CONVERSION_BOT = "SFconvertbot"
"""The hub's official conversion account. A pull request by any other author could contain any weights."""


def link_hub_model(role: str, reference: str, output_directory: Path) -> None:
    snapshot, origin = download_model(role, reference)
    check_model_kind(role, reference, snapshot)
    link_files(snapshot, output_directory)
    write_record(output_directory / ORIGIN_FILE, origin)


def link_local_model(role: str, source: Path, output_directory: Path) -> None:
    if not any(source.rglob("*.safetensors")):
        raise InputError(
            f"models.{role}: {source} holds no .safetensors weights, and pickled ones are not read. "
            "Save the model again with save_pretrained."
        )
    check_model_kind(role, str(source), source)
    link_files(source, output_directory)
    origin = ModelOrigin(name=source.resolve().name, revision=None, licence=None)
    write_record(output_directory / ORIGIN_FILE, origin)


def link_files(source: Path, output_directory: Path) -> None:
    for name, file in list_files_under(source).items():
        if name != ORIGIN_FILE:
            (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
            (output_directory / name).symlink_to(file.resolve())


def download_model(role: str, reference: str) -> tuple[Path, ModelOrigin]:
    """Download `owner/name` or `owner/name@revision` into the hub's cache.

    If torch cannot load that revision's weights, the hub's safetensors conversion of it is used instead.
    In both cases, `name@<the origin's revision>` gives the same files again.
    """
    name, _, revision = reference.partition("@")
    with _explain_hub_errors(
        f"models.{role}: {reference} is no local directory, and could not be downloaded"
    ):
        snapshot, weights, licence = _download_revision(name, revision or None)
    if not weights:
        raise InputError(
            f"models.{role}: {reference} has no PyTorch weights in {snapshot}. "
            "Choose another model, or unset HF_HUB_OFFLINE if the cache holds only a part of this one."
        )
    if legacy_file := _find_legacy_file(snapshot, weights):
        problem = f"models.{role}: {reference} has {legacy_file} in a non-zip format that torch does not load"
        with _explain_hub_errors(f"{problem}, and its safetensors conversion could not be downloaded"):
            if conversion := _find_conversion(name, snapshot.name):
                snapshot, weights, licence = _download_revision(name, conversion)
        if _find_legacy_file(snapshot, weights):
            raise InputError(
                f"{problem}, and the hub has no safetensors conversion of it. "
                "Choose a model or revision with safetensors weights, or give the path of a converted copy."
            )
    return snapshot, ModelOrigin(name=name, revision=snapshot.name, licence=licence)


def download_snapshot(name: str, revision: str | None, config: str, *weights: str) -> Path:
    """Download the commit that serves the file `config`.

    The commit in the metadata is not used, because a mirror can name one that it does not have.
    """
    remove_lock_markers(name)
    commit = Path(hf_hub_download(name, config, revision=revision)).parent.name
    return Path(
        snapshot_download(
            name,
            revision=commit,
            allow_patterns=[*SUPPORT_FILES, *weights],
            ignore_patterns=OTHER_RUNTIME_FILES,
        )
    )


def _download_revision(name: str, revision: str | None) -> tuple[Path, list[str], str | None]:
    """Return the snapshot directory, the names of its weight files, and the licence."""
    files, licence = _read_metadata(name, revision)
    weights = _select_weights(files)
    config = "config.json" if "config.json" in files else "modules.json"
    return download_snapshot(name, revision, config, *weights), weights, licence


def _read_metadata(name: str, revision: str | None) -> tuple[list[str], str | None]:
    """Return the file names and the licence of `revision`."""
    if is_offline_mode():
        cached_snapshot = snapshot_download(
            name, revision=revision, allow_patterns=SUPPORT_FILES, ignore_patterns=OTHER_RUNTIME_FILES
        )
        return list(list_files_under(Path(cached_snapshot))), None
    info = model_info(name, revision=revision)
    licence = info.card_data.license if info.card_data else None
    return [sibling.rfilename for sibling in info.siblings or []], licence


def _select_weights(files: Sequence[str]) -> list[str]:
    """Select all safetensors files, and pickled weights only in directories without a safetensors file."""
    paths = [
        PurePosixPath(file)
        for file in files
        if not any(fnmatch(file, pattern) for pattern in OTHER_RUNTIME_FILES)
    ]
    safetensors = [path for path in paths if path.suffix == ".safetensors"]
    pickle_files = [path for path in paths if fnmatch(path.name, "pytorch_model*.bin")]
    converted_directories = {path.parent for path in safetensors}
    unconverted_files = [path for path in pickle_files if path.parent not in converted_directories]
    return [str(path) for path in safetensors + unconverted_files]


def _find_legacy_file(snapshot: Path, weights: Sequence[str]) -> str | None:
    """Find a file in the pre-1.6 PyTorch format, which `torch.load(weights_only=True)` rejects."""
    pickle_files = (file for file in weights if file.endswith(".bin"))
    return next((file for file in pickle_files if not zipfile.is_zipfile(snapshot / file)), None)


def _find_conversion(name: str, commit: str) -> str | None:
    """Return the git ref of a safetensors conversion of the pickled weights in `commit`, or None."""
    for request in get_repo_discussions(name, author=CONVERSION_BOT, discussion_type="pull_request"):
        ref = request.git_reference
        if request.author == CONVERSION_BOT and _get_pickle_ids(name, ref) == _get_pickle_ids(name, commit):
            return ref
    return None


def _get_pickle_ids(name: str, revision: str | None) -> dict[str, str | None]:
    siblings = model_info(name, revision=revision, files_metadata=True).siblings or []
    return {file.rfilename: file.blob_id for file in siblings if fnmatch(file.rfilename, "*model*.bin")}


def remove_lock_markers(name: str) -> None:
    """Delete the hub client's lock files for the model `name`.

    Without flock, the client blocks indefinitely on the lock file of a download that was killed on another
    node. Deleting an active lock file costs only bandwidth: each download writes a separate temporary file
    and renames it.
    """
    locks = Path(constants.HF_HUB_CACHE, ".locks", repo_folder_name(repo_id=name, repo_type="model"))
    for marker in locks.glob("*.lock.soft"):
        marker.unlink(missing_ok=True)


@contextmanager
def _explain_hub_errors(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The hub client and its HTTP library share no narrower base class.
        cause = str(error).strip().splitlines()[0] if str(error).strip() else type(error).__name__
        raise InputError(
            f"{problem} ({cause}). Check the name and the network, or give the path of a directory "
            "with the model. With HF_HUB_OFFLINE=1, only the hub cache is used."
        ) from error
