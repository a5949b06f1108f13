"""The page's tables of human ratings and of the judge."""

from collections.abc import Iterator, Sequence

from argframe import artifacts
from argframe.evaluation.statistics import SIGNIFICANCE_LEVEL
from argframe.report.cells import PUBLISHED, build_estimate_cell, build_system_cell, nest_rows
from argframe.report.contents import Report, StudyResults
from argframe.report.table import Cell, Table
from argframe.study.analysis import REFERENCE_BY_DESIGN
from argframe.study.rows import StudyScore, Tracking

VOTED_ASPECTS = ("valid", "novel", "both", "specific_frame", "generic_frame")
COLUMNS = {
    "single": VOTED_ASPECTS,
    "pairs": VOTED_ASPECTS,
    "reframing": ("fluency", "meaning", "trust", "fear"),
}
FORMATS = {"single": ".0f", "pairs": "+.0f", "reframing": ".2f"}
UNDEFINED = "undefined"
SIGNIFICANT = f"p < {SIGNIFICANCE_LEVEL}"


def build_judge_tables(report: Report) -> Iterator[Table]:
    shares = VOTED_ASPECTS[:3]
    rows = [
        [
            build_system_cell(report, system),
            *(build_estimate_cell(by_metric[name], format_spec=".0f") for name in shares),
            Cell(by_metric["both"].n, "d"),
        ]
        for system, by_metric in nest_rows(report.judged, "system", "metric").items()
    ]
    yield Table(
        "model-judged",
        [artifacts.TABLE("judged")],
        ["system", *(f"judged {n}" for n in shares), "arguments"],
        rows,
    ).sort_rows("judged both")
    rows = [
        [
            Cell(row.tested_on),
            Cell(row.judge),
            Cell(row.aspect),
            *_build_number_cells(".1f", row.balanced_accuracy, row.macro_f1),
            Cell(row.n, "d"),
        ]
        for row in report.judge_accuracy
    ]
    columns = ["tested on", "judge", "aspect", "balanced accuracy", "macro-F1", "examples"]
    yield Table("judge-accuracy", [artifacts.TABLE("judge_accuracy")], columns, rows).sort_rows("tested on")


def build_study_tables(study: StudyResults) -> Iterator[Table]:
    for design, aspects in COLUMNS.items():
        yield _build_score_table(design, aspects, [row for row in study.scores if row.design == design])
    rows = [
        [
            Cell(f"{row.design}: {row.aspect}"),
            *(Cell(n, "d") for n in (row.items, row.rated, row.answers)),
            *_build_number_cells(".2f", row.kappa, row.alpha),
        ]
        for row in study.agreement
    ]
    columns = ["question", "items", "rated", "answers", "Fleiss' kappa", "Krippendorff's alpha"]
    yield Table("agreement", [artifacts.TABLE("study_agreement")], columns, rows).sort_rows(columns[-1])
    for design, metrics in nest_rows(study.tracking, "design", "metric", "aspect").items():
        rated_aspects = [
            aspect for aspect in COLUMNS[design] if any(aspect in by_aspect for by_aspect in metrics.values())
        ]
        rows = [
            [Cell(metric), *(_build_correlation_cell(by_aspect.get(aspect)) for aspect in rated_aspects)]
            for metric, by_aspect in metrics.items()
        ]
        yield Table(
            f"tracking-{design}",
            [artifacts.TABLE("study_tracking")],
            ["metric", *rated_aspects],
            rows,
            f"Differs from 0 with {SIGNIFICANT}.",
        ).sort_rows(rated_aspects[0])
    rows = [[Cell(row.place), Cell(row.problem)] for row in study.problems]
    yield Table("uncounted-ratings", [artifacts.TABLE("study_problems")], ["place", "problem"], rows)


def _build_score_table(design: str, aspects: Sequence[str], scores: Sequence[StudyScore]) -> Table:
    by_system: dict[str, dict[str, StudyScore]] = {}
    for row in scores:
        name = f"{row.system} vs {row.against}" if design == "pairs" else row.system
        by_system.setdefault(name, {})[row.aspect] = row

    def build_cell(name: str, row: StudyScore | None) -> Cell:
        if row is None:
            return Cell(None)
        published = dict(zip(aspects, PUBLISHED["ratings"][design].get(name, ()), strict=False)).get(
            row.aspect
        )
        return build_estimate_cell(
            row, format_spec=FORMATS[design], paper=published, significant=_is_significant(row.p)
        )

    rows = [
        [
            Cell(name),
            *(build_cell(name, by_aspect.get(aspect)) for aspect in aspects),
            Cell(max(row.n for row in by_aspect.values()), "d"),
        ]
        for name, by_aspect in by_system.items()
    ]
    significance = (
        f"Differs from {REFERENCE_BY_DESIGN.get(design, 0)} with {SIGNIFICANT} by approximate randomization."
    )
    columns = ["system", *aspects, "inputs"]
    return Table(f"study-{design}", [artifacts.TABLE("study")], columns, rows, significance).sort_rows(
        aspects[0]
    )


def _build_correlation_cell(row: Tracking | None) -> Cell:
    if row is None or row.spearman is None:
        return Cell(UNDEFINED)
    return Cell(row.spearman, "+.2f", significant=_is_significant(row.p))


def _build_number_cells(format_spec: str, *values: float | None) -> list[Cell]:
    return [Cell(UNDEFINED if value is None else value, format_spec) for value in values]


def _is_significant(p: float | None) -> bool | None:
    return None if p is None else p < SIGNIFICANCE_LEVEL
