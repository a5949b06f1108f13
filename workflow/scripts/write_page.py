from collections.abc import Sequence
from pathlib import Path

from argframe.conclusions.records import Conclusion
from argframe.conclusions.registry import ConclusionRegistry
from argframe.conclusions.reranking import Weights
from argframe.evaluation.judge.records import Accuracy
from argframe.models.records import HISTORY_FILE, HeldOutResult, History
from argframe.records import read_record, read_records
from argframe.reframing.detection import FinderResult
from argframe.reframing.records import Reframing
from argframe.reframing.registry import ReframingRegistry
from argframe.reframing.systems.entrust.pair_statistics import PairStatistics
from argframe.report import rows
from argframe.report.contents import Report, StudyResults
from argframe.report.leaders import Lead
from argframe.report.page import render_page


def main(
    leaders: Path,
    conclusions: Path,
    differences: Path,
    omega_scores: Path,
    copying: Path,
    steering: Path,
    novelty: Path,
    conclusion_outputs: list[Path],
    reframing: Path,
    tests: Path,
    reframing_outputs: list[Path],
    validation: Path,
    top_terms: Path,
    models: list[Path],
    row_counts: Path,
    judged: Path,
    judge_accuracy: Path,
    page: Path,
    exports: Path,
    results: Path,
    name: str,
    preset: str,
    limit: int | None,
    paths: dict[str, Path],
    local_models: dict[str, Path],
    omission_notes: list[str],
    weak_frame_labels: bool,
    conclusion_registry: ConclusionRegistry,
    reframing_registry: ReframingRegistry,
    weights: Sequence[Path] = (),
    classifiers: Sequence[Path] = (),
    study: Sequence[Path] = (),
    pair_statistics: Path | None = None,
    finder: Path | None = None,
    seeds: Path | None = None,
) -> None:
    reframings_by_task: dict[str, dict[str, list[Reframing]]] = {}
    for path in reframing_outputs:
        reframings_by_task.setdefault(path.parent.name, {})[path.stem] = list(read_records(path, Reframing))
    report = Report(
        run=results,
        name=name,
        preset=preset,
        limit=limit,
        reads_local_files=bool(paths or local_models),
        omission_notes=omission_notes,
        weak_frame_labels=weak_frame_labels,
        conclusion_registry=conclusion_registry,
        reframing_registry=reframing_registry,
        leads={row.task: row for row in rows.read_rows(leaders, Lead)},
        conclusions=rows.read_rows(conclusions, rows.ConclusionScore),
        differences=rows.read_rows(differences, rows.ConclusionDifference),
        omega=rows.read_rows(omega_scores, rows.OmegaScore),
        copying=rows.read_rows(copying, rows.ConclusionScore),
        seeds=rows.read_rows(seeds, rows.SeedSpread) if seeds else [],
        steering=rows.read_rows(steering, rows.SettingScore),
        novelty=rows.read_rows(novelty, rows.SettingScore),
        weights={path.stem: read_record(path, Weights) for path in weights},
        conclusion_outputs={path.stem: list(read_records(path, Conclusion)) for path in conclusion_outputs},
        reframing=rows.read_rows(reframing, rows.ReframingScore),
        tests=rows.read_rows(tests, rows.ReframingTest),
        finder=read_record(finder, FinderResult) if finder else None,
        pairs=read_record(pair_statistics, PairStatistics) if pair_statistics else None,
        validation=rows.read_rows(validation, rows.ValidationScore),
        reframed=reframings_by_task,
        judged=rows.read_rows(judged, rows.ConclusionScore),
        judge_accuracy=rows.read_rows(judge_accuracy, Accuracy),
        study=StudyResults.from_files(*study) if study else None,
        histories={
            directory.relative_to(results / "models").as_posix(): read_record(
                directory / HISTORY_FILE, History
            )
            for directory in models
        },
        classifiers={path.stem: read_record(path, HeldOutResult) for path in classifiers},
        top_terms=top_terms.relative_to(results).as_posix(),
        terms=rows.read_rows(top_terms, rows.TopTerm),
        row_counts=rows.read_rows(row_counts, rows.RowCountRow),
    )
    page.write_text(render_page(report, exports), encoding="utf-8")
