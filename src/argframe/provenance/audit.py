"""Format a provenance chain as a text tree, or as a JSON record."""

from collections.abc import Iterator

from argframe.provenance.chain import Chain
from argframe.provenance.changes import flatten_settings, format_value
from argframe.provenance.origins import ModelOrigin, Source
from argframe.provenance.record import JobRecord
from argframe.provenance.verify import Verification
from argframe.records import Record

SHORT_HASH_LENGTH = 12


class Audit(Record):
    version: int = 1
    result: str
    records: dict[str, JobRecord]
    lost_records: dict[str, str]
    sources: dict[str, Source]
    base_models: dict[str, ModelOrigin]
    verification: Verification | None


def build_audit(chain: Chain, verification: Verification | None) -> Audit:
    return Audit(
        result=chain.result,
        records=chain.records,
        lost_records=chain.lost_records,
        sources=chain.sources,
        base_models=chain.base_models,
        verification=verification,
    )


def format_tree(audit: Audit) -> Iterator[str]:
    visited: set[str] = set()

    def format_subtree(artifact: str, prefix: str, indent: str) -> Iterator[str]:
        if artifact in visited or artifact in audit.lost_records:
            note = "see above" if artifact in visited else f"its record {audit.lost_records[artifact]}"
            yield f"{prefix}{artifact} ({note})"
            return
        if artifact not in audit.records:
            yield f"{prefix}{artifact} (of another run; audit it there)"
            return
        visited.add(artifact)
        inputs = list(audit.records[artifact].inputs)
        yield prefix + artifact
        yield from (f"{indent}{'│' if inputs else ' '}  {line}" for line in _format_details(audit, artifact))
        for name in inputs:
            connector, child_indent = ("└─ ", "   ") if name == inputs[-1] else ("├─ ", "│  ")
            yield from format_subtree(name, indent + connector, indent + child_indent)

    return format_subtree(audit.result, "", "")


def format_verification(verification: Verification) -> Iterator[str]:
    yield from (f"not checked, because absent: {file}" for file in verification.not_checked)
    yield from (f"FAILED: {fault.file} {fault.problem}" for fault in verification.faults)
    if not verification.faults:
        yield f"Verified: {verification.checked} files match their records."


def format_job_origin(record: JobRecord) -> str:
    """The job's commit, and the run that computed its outputs if they were reused."""
    parts = [
        f"at commit {(record.environment.commit or 'unknown')[:SHORT_HASH_LENGTH]}",
        record.environment.dirty and "with uncommitted changes",
        record.reused_from and f"reused from run {record.reused_from}",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def _format_details(audit: Audit, artifact: str) -> Iterator[str]:
    record = audit.records[artifact]
    if source := audit.sources.get(artifact):
        yield f"{source.credit}; licence: {source.licence}"
        for name, file in source.files.items():
            sha256 = record.outputs[artifact][f"{artifact}/{name}"]
            yield f"{file.url or name}, sha256 {sha256[:SHORT_HASH_LENGTH]}"
    elif model := audit.base_models.get(artifact):
        yield f"{model.name}, revision {model.revision or 'local'}; licence: {model.licence or 'not stated'}"
    else:
        yield _format_job(record)
        if record.settings:
            yield ", ".join(
                f"{key}={format_value(value)}" for key, value in flatten_settings(record.settings).items()
            )


def _format_job(record: JobRecord) -> str:
    execution = record.execution
    parts = [
        f"{record.script} {format_job_origin(record)}",
        f"{execution.started:%Y-%m-%d %H:%M} UTC",
        f"{execution.seconds:.0f} s on {execution.device}",
        execution.precision,
        execution.slurm_job_id and f"Slurm job {execution.slurm_job_id}",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
