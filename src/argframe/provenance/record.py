"""The provenance record that every job writes with its results.

An artifact is a job's input or output, a file or a directory, named by its path within the run's directory.
The record of the job that made it is `provenance/<artifact>.json`.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from argframe.errors import InputError
from argframe.provenance.hashes import hash_file, list_files_under
from argframe.provenance.origins import ModelOrigin
from argframe.records import Record

RECORDS = "provenance"
VERSION = 1
BLANK_SEAL = "0" * 64
SEAL_PATTERN = re.compile(rb'(?<=\n  "seal": ")[0-9a-f]{64}')

Hashes = dict[str, dict[str, str]]
"""For each artifact, the sha256 of each of its files, by path relative to the run directory."""


class Code(Record):
    digest: str
    files: dict[str, str]


class Environment(Record):
    commit: str | None
    """Null outside a git checkout."""
    dirty: bool | None
    packages: dict[str, str]


class Execution(Record):
    started: datetime
    seconds: float
    peak_memory_mb: int
    """The peak resident memory of the job's largest process."""
    device: str
    precision: str | None
    """The value to which the setting `precision` resolved on this device, if the job has that setting."""
    threads: int
    processes: int
    slurm_job_id: str | None


class JobRecord(Record):
    version: int = VERSION
    script: str
    wildcards: dict[str, str]
    settings: dict[str, Any]
    """Keyed by dotted config key."""
    seed: int | None
    code: Code
    environment: Environment
    execution: Execution
    models: dict[str, ModelOrigin]
    inputs: Hashes
    outputs: Hashes
    reused_from: str | None = None
    """The name of the run that computed the outputs, if another. The other fields describe that job."""
    seal: str = BLANK_SEAL
    """The sha256 of the record file with zeros in this field. It detects damage, but is not a signature."""


class _VersionHeader(Record):
    version: int


def hash_artifacts(artifacts: Mapping[str, Path]) -> Hashes:
    return {
        name: {file: hash_file(path) for file, path in list_artifact_files(name, root).items()}
        for name, root in artifacts.items()
    }


def list_artifact_files(name: str, path: Path) -> dict[str, Path]:
    if path.is_file():
        return {name: path}
    return {f"{name}/{relative_path}": file for relative_path, file in list_files_under(path).items()}


def get_record_path(run_directory: Path, artifact: str) -> Path:
    return run_directory / RECORDS / f"{artifact}.json"


def write_job_record(run_directory: Path, record: JobRecord) -> None:
    content = serialize_record(record)
    for artifact in record.outputs:
        path = get_record_path(run_directory, artifact)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def serialize_record(record: JobRecord) -> bytes:
    """Return the sealed content of the record's file."""
    return seal_record(f"{record.model_dump_json(indent=2)}\n".encode())


def seal_record(content: bytes) -> bytes:
    unsealed = SEAL_PATTERN.sub(BLANK_SEAL.encode(), content)
    return SEAL_PATTERN.sub(hashlib.sha256(unsealed).hexdigest().encode(), unsealed)


def is_intact(content: bytes) -> bool:
    return bool(SEAL_PATTERN.search(content)) and seal_record(content) == content


def read_job_record(path: Path) -> JobRecord:
    content = path.read_bytes()
    try:
        if (version := _VersionHeader.model_validate_json(content).version) > VERSION:
            raise InputError(f"{path} has format version {version}. Upgrade argframe to read it.")
        return JobRecord.model_validate_json(content)
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {error.errors()[0]['msg']}. Rebuild its result.") from error


def read_intact_record(path: Path) -> JobRecord | None:
    return read_job_record(path) if path.is_file() and is_intact(path.read_bytes()) else None


def delete_job_records(run_directory: Path, artifacts: Iterable[str]) -> None:
    """Call before writing `artifacts`: after a kill, an earlier record would mark a partial one as valid."""
    for artifact in artifacts:
        get_record_path(run_directory, artifact).unlink(missing_ok=True)
