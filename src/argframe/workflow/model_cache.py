"""Repair a run's links to a base model, after the model cache was purged or a local model was moved.

The recorded files are restored and the provenance record is unchanged, so no job reruns.
"""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from argframe.errors import InputError
from argframe.provenance.hashes import hash_file
from argframe.provenance.origins import ModelOrigin
from argframe.provenance.record import get_record_path, read_job_record

RESTORE_NOTICE = "its files have left the model cache, and will be fetched again"


def find_broken_links(model_directory: Path) -> list[Path]:
    return [path for path in model_directory.rglob("*") if path.is_symlink() and not path.exists()]


def restore_base_model(run_directory: Path, artifact: str, local_models: Mapping[str, Path]) -> None:
    """`artifact` is `models/base/<role>`. `local_models` has the directories that the config names."""
    model_directory, role = run_directory / artifact, PurePosixPath(artifact).name
    if not (broken_links := find_broken_links(model_directory)):
        return
    record = read_job_record(get_record_path(run_directory, artifact))
    origin, recorded_hashes = record.models[artifact], record.outputs[artifact]
    try:
        for link in broken_links:
            file_name = link.relative_to(model_directory).as_posix()
            file = (
                local_models[role] / file_name if role in local_models else _download_file(origin, file_name)
            )
            if hash_file(file) != recorded_hashes.get(f"{artifact}/{file_name}"):
                raise InputError(f"{file} differs from the file that the run used")
            link.unlink()
            link.symlink_to(file.resolve())
    except Exception as error:  # The hub client and its HTTP library share no narrower base class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(
            f"{model_directory} links to files of {origin.name} that are gone, and could not be restored "
            f"({cause}). Check the network and HF_HOME, or run the workflow with the path of a copy as "
            f"models.{role}."
        ) from error


def _download_file(origin: ModelOrigin, file_name: str) -> Path:
    # Imported here, as every start of Snakemake imports this module.
    from huggingface_hub import hf_hub_download

    from argframe.workflow.base_models import remove_lock_markers

    if not origin.revision:
        raise InputError("it was a local directory")
    remove_lock_markers(origin.name)
    return Path(hf_hub_download(origin.name, file_name, revision=origin.revision))
