"""A results directory with files and sealed records, built without the workflow."""

from datetime import UTC, datetime

from argframe.provenance.origins import ModelOrigin
from argframe.provenance.record import JobRecord, hash_artifacts, write_job_record

EXECUTION = {
    "started": datetime(2024, 1, 1, tzinfo=UTC),
    "seconds": 1,
    "peak_memory_mb": 1,
    "device": "cpu",
    "precision": None,
    "threads": 1,
    "processes": 1,
    "slurm_job_id": None,
}


class RecordedRun:
    def __init__(self, directory):
        self.directory = directory
        self._models = {}

    def add_job(self, script, artifact, content, inputs=(), settings=None, code_files=None):
        """`content` is a file's text, or a directory's texts by file name."""
        files = content if isinstance(content, dict) else {"": content}
        for name, text in files.items():
            path = self.directory / artifact / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        record = JobRecord(
            script=script,
            wildcards={},
            settings=settings or {},
            seed=(settings or {}).get("seed"),
            code={"digest": "0", "files": code_files or {}},
            environment={"commit": None, "dirty": None, "packages": {}},
            execution=EXECUTION,
            models={name: self._models[name] for name in (*inputs, artifact) if name in self._models},
            inputs=hash_artifacts({name: self.directory / name for name in inputs}),
            outputs=hash_artifacts({artifact: self.directory / artifact}),
        )
        write_job_record(self.directory, record)
        return artifact

    def add_model(self, role, files, name="owner/model", revision="abc", setting=None):
        artifact = f"models/base/{role}"
        self._models[artifact] = ModelOrigin(name=name, revision=revision, licence=None)
        return self.add_job("fetch_model", artifact, files, settings={f"models.{role}": setting or name})
