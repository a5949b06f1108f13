"""Compare runs with the first one, by the recorded inputs of their jobs and by their metrics."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from argframe.errors import InputError
from argframe.provenance.audit import SHORT_HASH_LENGTH
from argframe.provenance.chain import Chain, trace_chain
from argframe.provenance.job_values import extract_settings, merge_values
from argframe.provenance.record import RECORDS, JobRecord, get_record_path
from argframe.report.comparison_table import ABSENT, EQUAL, ComparisonRow, format_table
from argframe.report.score_changes import TABLES, ScoreChange, ScoreComparison, compare_scores

INDENT = "  "
LEGEND = f"[paired 95 % interval]; {EQUAL} is no change, and {ABSENT} is not compared."

FieldExtractor = Callable[[JobRecord], Mapping[str, Any]]


def compare_runs(runs: Sequence[Path], width: int = 100) -> Iterator[str]:
    """Two runs get a line for each difference. More get tables of at most `width` characters."""
    if len(runs) < 2:
        raise InputError("Give two runs or more, such as results/demo results/squared.")
    chains = [_trace_run(run) for run in runs]
    names, width = _name_runs(runs), width - len(INDENT)

    def describe_fields(extract_fields: FieldExtractor, default: str | None = None) -> Iterator[str]:
        values = [merge_values(map(extract_fields, chain.records.values())) for chain in chains]
        return _format_value_changes(names, _find_value_changes(values, default), width)

    sections = {
        "Settings": describe_fields(extract_settings),
        "Data and base models": [
            *describe_fields(_extract_model_origins),
            *describe_fields(_extract_source_hashes, default="absent"),
        ],
        "Code": describe_fields(lambda record: record.code.files),
        "Environment": describe_fields(_extract_environment),
        "Metrics": _format_score_comparisons(names, compare_scores(chains), width),
    }
    for title, section in sections.items():
        lines = [INDENT + line for line in section]
        yield f"{title}:" if lines else f"{title}: no difference"
        yield from lines


def _trace_run(run: Path) -> Chain:
    """Trace the run's tables, which excludes obsolete results. Without tables, trace every record."""
    if not (run / RECORDS).is_dir():
        raise InputError(f"{run} is not a run: it has no directory {RECORDS}/. Name one like results/demo.")
    tables = [name for name in TABLES if get_record_path(run, name).is_file()]
    files = (path.relative_to(run / RECORDS).with_suffix("") for path in (run / RECORDS).rglob("*.json"))
    chain = trace_chain(run, tables or sorted(file.as_posix() for file in files))
    for artifact, problem in chain.lost_records.items():
        raise InputError(f"{get_record_path(run, artifact)} {problem}. Rebuild {run / artifact}.")
    return chain


def _name_runs(runs: Sequence[Path]) -> list[str]:
    """The directories' names if these are distinct, else the paths."""
    names = [run.resolve().name for run in runs]
    return names if len(set(names)) == len(names) else list(map(str, runs))


def _extract_model_origins(record: JobRecord) -> dict[str, str]:
    """Base models by name and revision, or by content if they are local directories."""
    return {
        name: f"{model.name}@{model.revision or _abbreviate_weight_hashes(record.outputs[name])}"
        for name, model in record.models.items()
        if name in record.outputs
    }


def _abbreviate_weight_hashes(files: Mapping[str, str]) -> str:
    return "+".join(
        sha256[:SHORT_HASH_LENGTH] for file, sha256 in files.items() if file.endswith(".safetensors")
    )


def _extract_source_hashes(record: JobRecord) -> dict[str, str]:
    if record.script != "fetch_source":
        return {}
    return {
        file: sha256[:SHORT_HASH_LENGTH]
        for files in record.outputs.values()
        for file, sha256 in files.items()
    }


def _extract_environment(record: JobRecord) -> dict[str, Any]:
    commit = record.environment.commit
    return {
        "commit": commit and commit[:SHORT_HASH_LENGTH],
        "device": record.execution.device,
    } | record.environment.packages


def _find_value_changes(runs: Sequence[Mapping[str, str]], default: str | None) -> dict[str, list[str]]:
    """Each key with two values or more, with its value in each run. A missing key has the value `default`."""
    values_by_key = {key: [run.get(key, default) for run in runs] for key in sorted(set().union(*runs))}
    return {
        key: [ABSENT if value is None else value for value in values]
        for key, values in values_by_key.items()
        if len(set(values) - {None}) > 1
    }


def _format_value_changes(
    names: Sequence[str], changes: Mapping[str, list[str]], width: int
) -> Iterator[str]:
    if len(names) == 2:
        return (f"{key}: {before} → {after}" for key, (before, after) in changes.items())
    rows = [
        ComparisonRow(key, [first, *(EQUAL if value == first else value for value in others)])
        for key, (first, *others) in changes.items()
    ]
    return format_table(names, rows, width)


def _format_score_comparisons(
    names: Sequence[str], comparisons: Sequence[ScoreComparison], width: int
) -> Iterator[str]:
    if len(names) == 2:
        yield from _format_score_lines(comparisons[0])
        return
    if rows := list(_build_score_rows(comparisons)):
        yield from textwrap.wrap(f"Changes from {names[0]} {LEGEND}", width)
        yield from format_table(names, rows, width)
    names_by_notes = defaultdict(list)
    for name, comparison in zip(names[1:], comparisons, strict=True):
        if comparison.notes:
            names_by_notes[tuple(comparison.notes)].append(name)
    for notes, run_names in names_by_notes.items():
        yield f"{names[0]} against {', '.join(run_names)}:"
        yield from (INDENT + note for note in notes)


def _format_score_lines(comparison: ScoreComparison) -> Iterator[str]:
    for (system, metric), change in comparison.changes.items():
        if change.difference:
            line = f"{system} {metric}: {change.before:.2f} → {change.after:.2f} ({change.difference:+.2f})"
            yield (
                f"{line}, paired 95 % interval {_format_interval(change.interval)}"
                if change.interval
                else line
            )
    yield from comparison.notes


def _build_score_rows(comparisons: Sequence[ScoreComparison]) -> Iterator[ComparisonRow]:
    first_values: dict[str, dict[str, float]] = defaultdict(dict)
    for comparison in comparisons:
        for (system, metric), change in comparison.changes.items():
            first_values[system][metric] = change.before
    for system, values in first_values.items():
        for metric, value in values.items():
            cells = [
                _format_score_cell(comparison.changes.get((system, metric))) for comparison in comparisons
            ]
            if set(cells) - {EQUAL, ABSENT}:
                yield ComparisonRow(metric, [f"{value:.2f}", *cells], group=system)


def _format_score_cell(change: ScoreChange | None) -> str:
    if change is None:
        return ABSENT
    if not change.difference:
        return EQUAL
    difference = f"{change.difference:+.2f}"
    return f"{difference} {_format_interval(change.interval)}" if change.interval else difference


def _format_interval(interval: tuple[float, float]) -> str:
    return "[{:z.2f}, {:z.2f}]".format(*interval)
