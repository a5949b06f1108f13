from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from argframe.evaluation.judge.records import JudgedConclusion
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.reframing.records import MeasuredReframing
from argframe.report.rows import write_rows
from argframe.study.analysis import Study
from argframe.study.designs import KeyEntry
from argframe.study.ratings import Rating
from argframe.study.rows import Agreement, StudyScore, Tracking


def main(
    key: Path,
    ratings: Path,
    scores: Path,
    agreement: Path,
    tracking: Path,
    resamples: int,
    seed: int,
    conclusions: Sequence[Path] = (),
    judged: Sequence[Path] = (),
    reframings: Sequence[Path] = (),
) -> None:
    metrics: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for path in conclusions:
        for row in read_records(path, OutputMetrics):
            metrics[path.stem, row.id] |= row.metrics
    for verdict in (verdict for path in judged for verdict in read_records(path, JudgedConclusion)):
        metrics[verdict.system, verdict.id] |= {
            f"judged {name}": verdict.metrics[name] for name in ("validity", "novelty")
        }
    for path in reframings:
        for output in read_records(path, MeasuredReframing):
            metrics[output.system, f"{path.parent.name}/{output.id}"] |= output.metrics
    study = Study(list(read_records(key, KeyEntry)), read_records(ratings, Rating))
    write_rows(scores, StudyScore, study.estimate_scores(Resampler(resamples, seed)))
    write_rows(agreement, Agreement, study.measure_agreement())
    write_rows(tracking, Tracking, study.correlate_metrics(metrics))
