"""The page's tables, with the published figures beside the run's."""

from collections.abc import Iterator
from typing import Any

from argframe import artifacts
from argframe.conclusions.registry import UNFRAMED_SYSTEM
from argframe.data.frames import FRAME_NUMBERS, FRAMES
from argframe.evaluation.statistics import SIGNIFICANCE_LEVEL
from argframe.report.best_tables import build_best_tables
from argframe.report.cells import (
    INTERVAL_EXCLUDES_ZERO,
    METRICS,
    PUBLISHED,
    build_estimate_cell,
    build_system_cell,
    nest_rows,
)
from argframe.report.contents import Report
from argframe.report.leaders import CONCLUSION_METRIC, REFRAMING_METRIC
from argframe.report.study_tables import build_judge_tables, build_study_tables
from argframe.report.table import Cell, Table
from argframe.report.validation_tables import build_validation_tables

REFRAMING_FORMATS = {"similarity": ".1f", "softening": ".2f", "neutrality": ".2f"}
MAX_TERM_COUNT = 12
PUBLISHED_GAINS = {"no-frame": PUBLISHED["gains_over_no_frame"]}
"""The paper's differences, by comparison, system and metric."""


def build_page_tables(report: Report) -> dict[str, Table]:
    """Return the tables by name, omitting those without rows."""
    tables = [
        _build_score_table(report),
        *_build_difference_tables(report),
        _build_weights_table(report),
        *build_best_tables(report),
        *_build_reframing_tables(report),
        *build_judge_tables(report),
        *build_validation_tables(report.validation),
        *(build_study_tables(report.study) if report.study else ()),
        _build_classifier_table(report),
        *_build_confusion_tables(report),
        _build_terms_table(report),
        _build_row_count_table(report),
    ]
    return {table.name: table for table in tables if table.rows}


def _build_score_table(report: Report) -> Table:
    gains = {UNFRAMED_SYSTEM: dict.fromkeys(METRICS, 0)} | PUBLISHED["gains_over_no_frame"]

    def get_published_value(system: str, metric: str) -> float | None:
        if system not in gains or metric not in PUBLISHED["no_frame"]:
            return None
        return float(round(PUBLISHED["no_frame"][metric] + gains[system][metric], 1))

    rows = [
        [
            build_system_cell(report, system),
            *(
                build_estimate_cell(by_metric[name], paper=get_published_value(system, name))
                for name in METRICS
            ),
        ]
        for system, by_metric in nest_rows(report.conclusions, "system", "metric").items()
    ]
    table = Table("conclusions", [artifacts.TABLE("conclusions")], ["system", *METRICS.values()], rows)
    return table.sort_rows(METRICS[CONCLUSION_METRIC])


def _build_difference_tables(report: Report) -> Iterator[Table]:
    for comparison, systems in nest_rows(report.differences, "comparison", "system", "metric").items():
        if comparison == "strongest":
            continue
        gains = PUBLISHED_GAINS.get(comparison, {})
        columns, rows = ["system", *METRICS.values()], []
        for system, by_metric in systems.items():
            published = gains.get(system, {})
            cells = (
                build_estimate_cell(
                    by_metric[name],
                    format_spec="+.1f",
                    significant=by_metric[name].excludes_zero,
                    paper=published.get(name),
                )
                for name in METRICS
            )
            rows.append([build_system_cell(report, system), *cells])
        if comparison == "step-before":
            columns.append("paper: BERTScore, %")
            for row, system in zip(rows, systems, strict=True):
                row.append(Cell(PUBLISHED["gains_over_step_before"].get(system), "+.0f"))
        sources = [artifacts.TABLE("conclusions_differences")]
        table = Table(f"against-{comparison}", sources, columns, rows, INTERVAL_EXCLUDES_ZERO)
        yield table.sort_rows(METRICS[CONCLUSION_METRIC])


def _build_weights_table(report: Report) -> Table:
    fitted = [weights.scores for weights in report.weights.values()]
    rows = [
        [
            Cell(score),
            *(Cell(by_score[score].weight if score in by_score else None, "+.3f") for by_score in fitted),
        ]
        for score in dict.fromkeys(score for by_score in fitted for score in by_score)
    ]
    files = [artifacts.RERANK_WEIGHTS(system) for system in report.weights]
    return Table("rerank-weights", files, ["score", *report.weights], rows).sort_rows("score")


def _build_reframing_tables(report: Report) -> Iterator[Table]:
    specs = {spec.name: spec for spec in report.reframing_registry.specs}
    is_significant = {
        (test.task, test.system, test.metric): test.p < SIGNIFICANCE_LEVEL for test in report.tests
    }
    significance = (
        f"Differs from {report.reframing_registry.reference_system} with p < {SIGNIFICANCE_LEVEL} by "
        "approximate randomization, uncorrected for the number of tests."
    )

    def build_cell(row: Any) -> Cell:
        published = PUBLISHED["similarity"].get(row.task, {}) if row.metric == "similarity" else {}
        return build_estimate_cell(
            row,
            format_spec=REFRAMING_FORMATS.get(row.metric, ".0f"),
            paper=published.get(specs[row.system].published_name),
            significant=is_significant.get((row.task, row.system, row.metric)),
        )

    for task, systems in nest_rows(report.reframing, "task", "system", "metric").items():
        metrics = dict.fromkeys([REFRAMING_METRIC, *next(iter(systems.values()))])
        rows = [
            [build_system_cell(report, system, task), *(build_cell(by_metric[name]) for name in metrics)]
            for system, by_metric in systems.items()
        ]
        table = Table(
            f"reframing-{task}", [artifacts.TABLE("reframing")], ["system", *metrics], rows, significance
        )
        yield table.sort_rows(REFRAMING_METRIC)


def _build_classifier_table(report: Report) -> Table:
    measures = {"mae": ("mean absolute error", ".2f"), "accuracy": ("accuracy, %", ".1f")}
    rows = []
    for name, result in report.classifiers.items():
        measure, format_spec = measures[result.metric]
        value_cell = Cell(result.value, format_spec, paper=PUBLISHED["scorers"].get(name))
        rows.append([Cell(name.replace("_", " ")), Cell(measure), value_cell, Cell(result.n, "d")])
    files = [artifacts.CLASSIFIER_RESULT(name) for name in report.classifiers]
    return Table("helper-models", files, ["model", "measure", "on test", "examples"], rows).sort_rows("model")


def _build_confusion_tables(report: Report) -> Iterator[Table]:
    if result := report.classifiers.get("frame_classifier"):
        counts = {
            FRAME_NUMBERS[true]: {FRAME_NUMBERS[predicted]: count for predicted, count in row.items()}
            for true, row in result.confusion.items()
        }
        predicted = sorted({*counts, *(frame for row in counts.values() for frame in row)})
        rows = [
            [
                Cell(f"{true} {FRAMES[true].name}"),
                *(Cell(row.get(n, 0), "d", shade=row.get(n, 0) / sum(row.values())) for n in predicted),
            ]
            for true, row in sorted(counts.items())
        ]
        yield Table(
            "confusion",
            [artifacts.CLASSIFIER_RESULT("frame_classifier")],
            ["true frame", *map(str, predicted)],
            rows,
        )


def _build_terms_table(report: Report) -> Table:
    rows = [
        [Cell(name), Cell(" · ".join(row.term or "␣" for row in list(ranked.values())[:MAX_TERM_COUNT]))]
        for name, ranked in nest_rows(report.terms, "name", "rank").items()
    ]
    return Table("top-terms", [report.top_terms], ["frame", "tokens"], rows).sort_rows("frame")


def _build_row_count_table(report: Report) -> Table:
    rows = []
    for step, outcomes in nest_rows(report.row_counts, "step", "outcome", "reason").items():
        [kept_row] = outcomes.pop("kept").values()
        reasons = (
            f"{row.count} {row.outcome}: {row.reason}"
            for by_reason in outcomes.values()
            for row in by_reason.values()
        )
        rows.append(
            [Cell(step), Cell(kept_row.read, "d"), Cell(kept_row.count, "d"), Cell("; ".join(reasons))]
        )
    return Table(
        "dropped-rows", [artifacts.TABLE("tallies")], ["step", "read", "kept", "why"], rows
    ).sort_rows("step")
