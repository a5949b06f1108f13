"""Prune a table's provenance chain to the jobs from which one system's metric descends."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from argframe import artifacts
from argframe.conclusions.variants import split_seed_suffix
from argframe.evaluation.controls import CONTROLS, REFERENCE
from argframe.provenance.chain import Chain
from argframe.provenance.record import JobRecord
from argframe.report.comparability import METRIC_DEFINITIONS, matches_any_pattern
from argframe.report.score_selection import Score

# All paths in this module are glob patterns.
_CONCLUSIONS = artifacts.CONCLUSIONS("test", "*")
_CONCLUSION_METRICS = artifacts.CONCLUSION_METRICS("test", "*")
_REFRAMING_METRICS = artifacts.REFRAMING_METRICS("*", "*")
SYSTEM_FILES = (
    _CONCLUSIONS,
    _CONCLUSION_METRICS,
    artifacts.JUDGED_CONCLUSIONS("*"),
    artifacts.REFRAMINGS("*", "*"),
)
"""The files that are named after their system."""
TABLE_INPUTS: dict[str, str] = {
    artifacts.TABLE("conclusions"): _CONCLUSION_METRICS,
    artifacts.TABLE("conclusions_differences"): _CONCLUSION_METRICS,
    artifacts.TABLE("conclusions_copying"): _CONCLUSIONS,
    artifacts.TABLE("steering"): artifacts.STEERING_METRICS,
    artifacts.TABLE("novelty"): artifacts.NOVELTY_METRICS,
}
"""For a job that writes several tables, the inputs of each."""
MULTI_METRIC_SCRIPTS = {"measure_conclusions", "measure_reframings", "measure_steering"}
METRIC_DEPENDENCIES = METRIC_DEFINITIONS | {
    "bertscore": (*METRIC_DEFINITIONS["bertscore"], artifacts.REFERENCE_VECTORS("*")),
    "hit": (artifacts.CLASSIFIER("steering_classifier"),),
    "valid": (*METRIC_DEFINITIONS["valid"], artifacts.JUDGE_CALIBRATION),
}
"""The inputs and settings that `MULTI_METRIC_SCRIPTS` use for only some of their metrics."""


def prune_chain(chain: Chain, scores: Sequence[Score]) -> Chain:
    """`scores` are rows of the chain's result with one system and metric. The records stay unmodified."""
    pruned = Chain(chain.run_directory)

    def visit_artifact(artifact: str) -> None:
        if artifact in chain.lost_records:
            pruned.lost_records[artifact] = chain.lost_records[artifact]
        elif artifact not in pruned.records:
            pruned.records[artifact] = chain.records[artifact]
            for name in _select_inputs(chain, artifact, scores):
                visit_artifact(name)

    visit_artifact(chain.result)
    return pruned


def affects_metric(record: JobRecord, key: str, metric: str) -> bool:
    """Return False if the job uses its input or setting `key` only for other metrics."""
    if record.script not in MULTI_METRIC_SCRIPTS:
        return True
    # Release 0.1.0 had a single lexicon, which also supplied the fear words.
    key = artifacts.FEAR_LEXICON if key == artifacts.LEXICON else key
    metrics = [name for name, patterns in METRIC_DEPENDENCIES.items() if matches_any_pattern(key, patterns)]
    return not metrics or metric in metrics


def _select_inputs(chain: Chain, artifact: str, scores: Sequence[Score]) -> list[str]:
    record = chain.records[artifact]
    if artifact != chain.result and record.script not in MULTI_METRIC_SCRIPTS:
        return list(record.inputs)
    if artifact == artifacts.TABLE("conclusions_copying") and scores[0].system == REFERENCE:
        return [artifacts.ARGUMENTS("test")] if artifacts.ARGUMENTS("test") in chain.records else []
    return [
        name
        for name in record.inputs
        if matches_any_pattern(name, [TABLE_INPUTS.get(artifact, "**")])
        and affects_metric(record, name, scores[0].metric)
        and any(_is_used_for_score(chain, name, score) for score in scores)
    ]


def _is_used_for_score(chain: Chain, artifact: str, score: Score) -> bool:
    """Return False if `artifact` holds only other systems or another task."""
    is_group = matches_any_pattern(artifact, [_REFRAMING_METRICS])
    if not is_group and not matches_any_pattern(artifact, SYSTEM_FILES):
        return True
    path = PurePosixPath(artifact)
    task = "conclusions" if path.is_relative_to("conclusions") else path.parent.name
    if task != score.labels.get("task", task):
        return False
    systems = {score.system, score.labels.get("against", score.system)}
    if is_group:
        # Without its record, a group may hold any system.
        record = chain.records.get(artifact)
        return not record or any(artifacts.REFRAMINGS(task, system) in record.inputs for system in systems)
    if artifact == artifacts.JUDGED_CONCLUSIONS("controls"):
        return score.system in CONTROLS
    return path.stem in systems or split_seed_suffix(path.stem)[0] in systems
