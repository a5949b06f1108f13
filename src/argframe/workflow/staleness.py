"""Decide whether a job's results are stale from their provenance records, without any other state."""

from functools import cache

from argframe.provenance.changes import describe_setting_changes, find_changed_keys
from argframe.provenance.code import digest_code_files
from argframe.provenance.record import JobRecord, get_record_path, hash_artifacts, read_intact_record
from argframe.workflow.job import Job
from argframe.workflow.plans import get_force_marker


class StalenessChecker:
    """Caches records and hashes, so an instance must not be used after jobs have started."""

    def __init__(self) -> None:
        self._read_record = cache(read_intact_record)
        self._hash_artifact = cache(lambda name, path: hash_artifacts({name: path})[name])

    def find_record(self, job: Job) -> JobRecord | None:
        """Return the job's record, or None unless every output has an intact record."""
        records = [self._read_record(get_record_path(job.context.results, name)) for name in job.outputs]
        return records[0] if all(records) else None

    def find_job_changes(self, job: Job) -> list[str]:
        """Return the reasons to rerun `job`, other than changed inputs."""
        if not (record := self.find_record(job)):
            has_output = any(path.exists() for path in job.outputs.values())
            return ["its provenance record is missing or damaged"] if has_output else []
        changes = describe_setting_changes(record.settings, job.settings)
        if record.code.digest != job.code:
            edited_files = find_changed_keys(
                record.code.files, digest_code_files(job.context.script, job.pipeline_module)
            )
            changes.append(f"code changed: {', '.join(edited_files)}")
        if (marker := get_force_marker(job)).exists():
            changes.append(f"a forced rerun did not finish (to cancel it, delete {marker.parent})")
        return changes

    def find_input_changes(self, job: Job) -> list[str]:
        if not (record := self.find_record(job)):
            return []
        shared_inputs = [name for name in job.inputs if name in record.inputs]
        is_reordered = shared_inputs != [name for name in record.inputs if name in job.inputs]
        return [
            *(["its inputs are in another order"] if is_reordered else []),
            *(f"new input: {name}" for name in job.inputs if name not in record.inputs),
            *(f"no longer an input: {name}" for name in record.inputs if name not in job.inputs),
            *(f"input changed: {name}" for name in shared_inputs if not self.is_input_unchanged(job, name)),
        ]

    def is_input_unchanged(self, job: Job, name: str) -> bool:
        """Whether the input `name` has the content that `job` last read."""
        if not (record := self.find_record(job)) or name not in record.inputs:
            return False
        path = job.inputs[name]
        # A model is too large to hash at every start, and an absent file cannot be hashed.
        if not path.is_file():
            producer_record = self._read_record(get_record_path(job.context.results, name))
            if not producer_record or producer_record.outputs.get(name) == record.inputs[name]:
                return True
        return self._hash_artifact(name, path) == record.inputs[name]
