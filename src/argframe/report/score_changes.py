"""The changes between comparable scores of the first run and each other run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from argframe import artifacts
from argframe.evaluation.measured import OutputMetrics
from argframe.provenance.chain import Chain
from argframe.provenance.record import hash_artifacts
from argframe.records import Record, read_records
from argframe.report.comparability import (
    METRIC_DEFINITIONS,
    SAMPLE_SEED,
    TEST_ARGUMENTS,
    TEST_TEXTS,
    Conditions,
    collect_conditions,
    find_differences,
    matches_any_pattern,
)
from argframe.report.rows import ConclusionScore, ReframingScore, read_rows
from argframe.study.rows import StudyScore

UNPAIRED = "the metrics of its outputs are missing, were changed, or have other ids"

Row = Mapping[str, Any]


class TableLayout(NamedTuple):
    row_type: type[Record]
    section: str
    """A template that names the rows which share a test set."""
    system: str
    """A template that names a row's system."""
    metric_field: str
    metric_files: tuple[str, ...] = ()
    """Glob patterns for those inputs of the table that hold the metrics of single outputs."""


TABLES: dict[str, TableLayout] = {
    artifacts.TABLE("conclusions"): TableLayout(
        ConclusionScore, "conclusions", "{system}", "metric", (artifacts.CONCLUSION_METRICS("test", "*"),)
    ),
    artifacts.TABLE("reframing"): TableLayout(
        ReframingScore, "{task}", "{task} {system}", "metric", (artifacts.REFRAMING_METRICS("*", "*"),)
    ),
    artifacts.TABLE("judged"): TableLayout(
        ConclusionScore, "judged", "judged {system}", "metric", (artifacts.JUDGED_CONCLUSIONS("*"),)
    ),
    artifacts.TABLE("study"): TableLayout(
        StudyScore, "rated {design}", "rated {design} {system} {against}", "aspect"
    ),
}


class ScoreChange(NamedTuple):
    before: float
    after: float
    interval: tuple[float, float] | None
    """The paired 95 % interval of a nonzero difference, if the outputs can be paired."""

    @property
    def difference(self) -> float:
        return self.after - self.before


@dataclass
class ScoreComparison:
    changes: dict[tuple[str, str], ScoreChange] = field(default_factory=dict)
    """Every comparable score, by system and metric."""
    notes: list[str] = field(default_factory=list)
    """The reasons why other scores are not compared, or have no interval."""

    def add_note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


class _SystemOutputMetrics(OutputMetrics):
    system: str | None = None
    """None in a file that is named after its only system."""


@dataclass
class _ScoreTable:
    chain: Chain
    artifact: str

    @cached_property
    def conditions(self) -> Conditions | None:
        return collect_conditions(self.chain, self.artifact)

    @cached_property
    def rows(self) -> dict[str, dict[str, Row]]:
        """By system and metric."""
        layout, path = TABLES[self.artifact], self.chain.run_directory / self.artifact
        rows: dict[str, dict[str, Row]] = defaultdict(dict)
        for record in read_rows(path, layout.row_type) if path.is_file() else ():
            row: Row = {name: "" if value is None else value for name, value in record}
            rows[layout.system.format(**row).strip()][row[layout.metric_field]] = row
        return dict(rows)

    @cached_property
    def outputs(self) -> dict[str, dict[str, OutputMetrics]]:
        """By system and id. Omits a file that is missing, or that changed after the table was built."""
        layout = TABLES[self.artifact]
        outputs: dict[str, dict[str, OutputMetrics]] = defaultdict(dict)
        for name, hashes in self.chain.records[self.artifact].inputs.items():
            path = self.chain.run_directory / name
            if (
                matches_any_pattern(name, layout.metric_files)
                and hash_artifacts({name: path})[name] == hashes
            ):
                for output in read_records(path, _SystemOutputMetrics):
                    system = layout.system.format(task=path.parent.name, system=output.system or path.stem)
                    outputs[system][output.id] = output
        return dict(outputs)


def compare_scores(chains: Sequence[Chain]) -> list[ScoreComparison]:
    """Return a comparison with the first run for each of the other runs."""
    comparisons = [ScoreComparison() for _ in chains[1:]]
    for artifact in TABLES:
        first, *others = (_ScoreTable(chain, artifact) for chain in chains)
        for other, comparison in zip(others, comparisons, strict=True):
            _compare_table(first, other, comparison)
    return comparisons


def _compare_table(old: _ScoreTable, new: _ScoreTable, comparison: ScoreComparison) -> None:
    table, layout = old.artifact, TABLES[old.artifact]
    shared_systems = [system for system in old.rows if system in new.rows]
    for system in old.rows | new.rows:
        if system not in shared_systems:
            comparison.add_note(
                f"{system}: only in {(old if system in old.rows else new).chain.run_directory}"
            )
    if old.conditions is None or new.conditions is None:
        if shared_systems:
            path = (old if old.conditions is None else new).chain.run_directory / table
            comparison.add_note(f"{table}: not compared, no record shows the test set of {path}. Rebuild it.")
        return
    for system in shared_systems:
        for metric, before in old.rows[system].items():
            if not (after := new.rows[system].get(metric)):
                continue
            section = layout.section.format(**before)
            # A rated aspect is not an automatic metric, though it may have the name of one.
            definition = METRIC_DEFINITIONS.get(before.get("metric", ""), ())
            if keys := find_differences(old.conditions, new.conditions, [_get_test_set(before), SAMPLE_SEED]):
                comparison.add_note(f"{section}: not compared, the test sets differ ({', '.join(keys)})")
            elif before["n"] != after["n"]:
                counts = f"{before['n']} and {after['n']} inputs"
                comparison.add_note(f"{system}: not compared, the test sets differ ({counts})")
            elif keys := find_differences(old.conditions, new.conditions, definition):
                comparison.add_note(
                    f"{section} {metric}: not compared, the metric differs ({', '.join(keys)})"
                )
            else:
                _add_change(old, new, system, metric, comparison)


def _add_change(
    old: _ScoreTable, new: _ScoreTable, system: str, metric: str, comparison: ScoreComparison
) -> None:
    before, after = (table.rows[system][metric]["value"] for table in (old, new))
    interval = None
    if TABLES[old.artifact].metric_files and before != after:
        old_ids, new_ids = (table.outputs.get(system, {}).keys() for table in (old, new))
        if old_ids and old_ids == new_ids:
            interval = _estimate_paired_interval(old, new, system, metric)
        else:
            comparison.add_note(f"{system}: no interval, {UNPAIRED}")
    comparison.changes[system, metric] = ScoreChange(before, after, interval)


def _estimate_paired_interval(
    old: _ScoreTable, new: _ScoreTable, system: str, metric: str
) -> tuple[float, float] | None:
    """Resample with the settings of the `old` table. Return None if all outputs are in one group."""
    # SciPy is imported late, so that bad input fails fast.
    from argframe.evaluation.statistics import Resampler, estimate_difference

    settings = old.chain.records[old.artifact].settings
    old_outputs, new_outputs = (list(table.outputs[system].values()) for table in (old, new))
    resampler = Resampler(settings["resamples"], settings["seed"])
    _, low, high, _ = estimate_difference(new_outputs, old_outputs, metric, resampler)
    return None if low is None or high is None else (low, high)


def _get_test_set(row: Row) -> str:
    """A glob pattern for the artifacts that hold the inputs of `row`. Rated reframings pool all tasks."""
    if "task" in row or row.get("design") == "reframing":
        return TEST_TEXTS.format(task=row.get("task", "*"))
    return TEST_ARGUMENTS
