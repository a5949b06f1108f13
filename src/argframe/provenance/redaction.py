"""A chain's records without the names of the user's files, model directories and raters."""

from collections.abc import Mapping
from typing import Any

from argframe.provenance.chain import Chain
from argframe.provenance.origins import ModelOrigin, Source
from argframe.provenance.record import Hashes, JobRecord, serialize_record

PANEL_SETTING = "study.panel"
LOCAL_MODEL_NAME = "local-model"
REDACTION_NOTICE = (
    "The names of the user's files, model directories and raters were replaced by placeholders, "
    "and the record was sealed again. Its hashes are unchanged."
)


class RedactedRecord(JobRecord):
    redacted: str = REDACTION_NOTICE


def redact_chain(chain: Chain) -> Chain:
    """Replace each record that contains a private name by a `RedactedRecord`."""
    private_artifacts = {
        *(artifact for artifact, source in chain.sources.items() if _is_user_supplied(source)),
        *(artifact for artifact, model in chain.base_models.items() if _is_local(model)),
        *(artifact for artifact, record in chain.records.items() if PANEL_SETTING in record.settings),
    }
    records = {name: _redact_record(record, private_artifacts) for name, record in chain.records.items()}
    return Chain(chain.run_directory, records, chain.lost_records)


def _redact_record(record: JobRecord, private_artifacts: set[str]) -> JobRecord:
    if private_artifacts.isdisjoint([*record.inputs, *record.outputs]):
        return record

    def redact_hashes(hashes: Hashes) -> Hashes:
        return {
            artifact: _number_files(files, f"{artifact}/") if artifact in private_artifacts else files
            for artifact, files in hashes.items()
        }

    changes = {
        "inputs": redact_hashes(record.inputs),
        "outputs": redact_hashes(record.outputs),
        "settings": {key: _redact_setting(key, value) for key, value in record.settings.items()},
        "models": {
            artifact: model.model_copy(update={"name": LOCAL_MODEL_NAME}) if _is_local(model) else model
            for artifact, model in record.models.items()
        },
    }
    # The original seal would confirm a guess of the names, so it is computed again.
    return RedactedRecord.model_validate_json(serialize_record(RedactedRecord(**dict(record) | changes)))


def _redact_setting(key: str, value: Any) -> Any:
    if key == PANEL_SETTING:
        return value | {"raters": [f"rater-{index + 1}" for index in range(len(value["raters"]))]}
    if key.startswith("sources."):
        files = _number_files({name: file["sha256"] for name, file in value["files"].items()})
        return value | {"files": {name: {"sha256": sha256, "url": None} for name, sha256 in files.items()}}
    if key.startswith("models.") and isinstance(value, Mapping):
        return _number_files(value)
    return value


def _number_files(files: Mapping[str, str], prefix: str = "") -> dict[str, str]:
    """Number the files in hash order, which is equal in every record and independent of the names."""
    return {f"{prefix}file-{index + 1}": sha256 for index, sha256 in enumerate(sorted(files.values()))}


def _is_user_supplied(source: Source) -> bool:
    return not (source.bundled or source.package or any(file.url for file in source.files.values()))


def _is_local(model: ModelOrigin) -> bool:
    return model.revision is None
