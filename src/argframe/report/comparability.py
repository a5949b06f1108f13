"""Decide from provenance records whether two runs used the same test set and metric definition."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from argframe import artifacts
from argframe.provenance.chain import Chain
from argframe.provenance.changes import find_changed_keys, flatten_settings
from argframe.provenance.record import JobRecord

Conditions = Mapping[str, Any]
"""The inputs of a table's jobs: artifacts with their hashes, and settings with their values."""

BERTSCORE_MODULE = "argframe/evaluation/bertscore.py"
DIGEST_WITHOUT_PREFIX_SPACE = "05054046b830389a"
"""The digest of `BERTSCORE_MODULE` in the release whose BERTScore lacked the prefix space."""
PREFIX_SPACE = "the prefix space"

# These are glob patterns over the keys of `Conditions`.
_LEXICON = (artifacts.FEAR_LEXICON,)
_MEANING = ("models/base/meaning_judge", "judges.entailment")
_FLUENCY = ("models/base/fluency_judge", "judges.perplexity_ratio")
_JUDGE = ("models/base/*_judge", "judge.calibration.*", artifacts.ARGUMENTS("train"), "sources/*", "study/*")
METRIC_DEFINITIONS = {
    "bertscore": ("models/base/bertscore", "bertscore.*", PREFIX_SPACE),
    "similarity": ("models/base/similarity",),
    "calm": _LEXICON,
    "trust": _LEXICON,
    "meaning": _MEANING,
    "fluent": _FLUENCY,
    "success": (*_LEXICON, *_MEANING, *_FLUENCY),
    "softening": ("models/base/meaning_judge", "judges.alarm"),
    "neutrality": ("models/base/meaning_judge", "judges.bias"),
    **dict.fromkeys(("validity", "novelty", "valid", "novel", "both"), _JUDGE),
}
MEASURING_SCRIPTS = {
    "measure_conclusions",
    "measure_reframings",
    "calibrate_judge",
    "judge_conclusions",
    "sample_study",
}
TEST_ARGUMENTS = artifacts.ARGUMENTS("test")
TEST_TEXTS = artifacts.REFRAMING_INPUTS
SAMPLE_SEED = "the sample's seed"


def collect_conditions(chain: Chain, table: str) -> Conditions | None:
    """Return None if no record shows the test set of `table`, because its inputs were rebuilt."""
    conditions: dict[str, Any] = {}
    test_sets: dict[str, Any] = {}
    for record in _trace_unchanged_inputs(chain, table):
        inputs = {name: _identify_content(name, files) for name, files in record.inputs.items()}
        patterns = (TEST_ARGUMENTS, TEST_TEXTS.format(task="*"))
        test_sets |= {name: hashes for name, hashes in inputs.items() if matches_any_pattern(name, patterns)}
        if record.script in MEASURING_SCRIPTS:
            conditions |= inputs | flatten_settings(record.settings)
        # Release 0.1.0 had a single lexicon, which also supplied the fear words.
        if record.script == "measure_reframings" and artifacts.LEXICON in inputs:
            conditions[artifacts.FEAR_LEXICON] = inputs[artifacts.LEXICON]
        if record.script == "measure_conclusions":
            conditions[PREFIX_SPACE] = record.code.files.get(BERTSCORE_MODULE) != DIGEST_WITHOUT_PREFIX_SPACE
        if _draws_sample(record, table):
            conditions[SAMPLE_SEED] = record.seed
    return conditions | test_sets if test_sets else None


def find_differences(first: Conditions, second: Conditions, patterns: Sequence[str]) -> list[str]:
    """The keys that match one of `patterns`, and whose values differ."""
    return [key for key in find_changed_keys(first, second) if matches_any_pattern(key, patterns)]


def _trace_unchanged_inputs(chain: Chain, table: str) -> Iterator[JobRecord]:
    """The records behind `table`, except those of artifacts that changed after they were read."""
    pending, visited = [table] if table in chain.records else [], set()
    while pending:
        if (artifact := pending.pop()) not in visited:
            visited.add(artifact)
            yield (record := chain.records[artifact])
            pending += [
                name for name, files in record.inputs.items() if chain.records[name].outputs[name] == files
            ]


def _draws_sample(record: JobRecord, table: str) -> bool:
    if table == artifacts.TABLE("study"):
        return record.script == "sample_study"
    return record.settings.get("judge.max_arguments") is not None


def _identify_content(artifact: str, files: Mapping[str, str]) -> list[str]:
    """Return the hashes without file names. For a base model, from any origin, only weights count."""
    suffixes = (".safetensors", ".bin") if artifact.startswith("models/base/") else ""
    return sorted(sha256 for file, sha256 in files.items() if file.endswith(suffixes))


def matches_any_pattern(key: str, patterns: Sequence[str]) -> bool:
    return any(map(PurePosixPath(key).full_match, patterns))
