"""Rehash the files of a chain, and report each one that differs from its record."""

from collections.abc import Iterator

from argframe.provenance.chain import OTHER_RUN_INPUT, Chain
from argframe.provenance.hashes import hash_file
from argframe.provenance.record import RECORDS, JobRecord, list_artifact_files
from argframe.records import Record


class Fault(Record):
    file: str
    problem: str


class Verification(Record):
    checked: int
    """The number of hashed files."""
    faults: list[Fault]
    not_checked: list[str]
    """Files of sources and base models that are absent, as they often are from a copy of a run."""


def verify_chain(chain: Chain) -> Verification:
    faults = [
        Fault(file=f"{RECORDS}/{name}.json", problem=problem) for name, problem in chain.lost_records.items()
    ]
    fetched_artifacts = {*chain.sources, *chain.base_models}
    checked_count, absent_files = 0, []
    for artifact, record in chain.records.items():
        expected = record.outputs[artifact]
        actual = list_artifact_files(artifact, chain.run_directory / artifact)
        checked_count += len(actual.keys() & expected.keys())
        for file in sorted({*expected, *actual}):
            if file not in expected:
                faults.append(Fault(file=file, problem="was added"))
            elif file not in actual and artifact in fetched_artifacts:
                absent_files.append(file)
            elif file not in actual:
                faults.append(Fault(file=file, problem="is missing"))
            elif hash_file(actual[file]) != expected[file]:
                faults.append(Fault(file=file, problem="was edited"))
        for name in _find_outdated_inputs(record, chain):
            faults.append(Fault(file=artifact, problem=f"was built from another version of {name}"))
    for run, other_chain in chain.other_runs.items():
        other = verify_chain(other_chain)
        checked_count += other.checked
        faults += (Fault(file=f"../{run}/{fault.file}", problem=fault.problem) for fault in other.faults)
        absent_files += (f"../{run}/{file}" for file in other.not_checked)
    return Verification(checked=checked_count, faults=faults, not_checked=absent_files)


def _find_outdated_inputs(record: JobRecord, chain: Chain) -> Iterator[str]:
    """Yield the inputs whose hashes in `record` differ from those in their own records."""
    for name, input_hashes in record.inputs.items():
        output_hashes = _get_output_hashes(chain, name)
        if output_hashes is not None and output_hashes != input_hashes:
            yield name


def _get_output_hashes(chain: Chain, artifact: str) -> dict[str, str] | None:
    """Return the hashes in the record of `artifact`, by path relative to `chain`'s run, or None if lost."""
    prefix = ""
    if match := OTHER_RUN_INPUT.fullmatch(artifact):
        if match["run"] not in chain.other_runs:
            return None
        chain, artifact, prefix = chain.other_runs[match["run"]], match["artifact"], f"../{match['run']}/"
    if artifact not in chain.records:
        return None
    return {prefix + file: sha256 for file, sha256 in chain.records[artifact].outputs[artifact].items()}
