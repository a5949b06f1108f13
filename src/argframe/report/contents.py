"""The data that the report page shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from argframe.conclusions.records import Conclusion
from argframe.conclusions.registry import ConclusionRegistry
from argframe.conclusions.reranking import Weights
from argframe.evaluation.judge.records import Accuracy
from argframe.models.records import HeldOutResult, History
from argframe.reframing.detection import FinderResult
from argframe.reframing.records import Reframing
from argframe.reframing.registry import ReframingRegistry
from argframe.reframing.systems.entrust.pair_statistics import PairStatistics
from argframe.report import rows
from argframe.report.leaders import Lead
from argframe.study.ratings import Problem
from argframe.study.rows import Agreement, StudyScore, Tracking


@dataclass(frozen=True)
class StudyResults:
    scores: Sequence[StudyScore]
    agreement: Sequence[Agreement]
    tracking: Sequence[Tracking]
    problems: Sequence[Problem]

    @classmethod
    def from_files(cls, scores: Path, agreement: Path, tracking: Path, problems: Path) -> Self:
        return cls(
            rows.read_rows(scores, StudyScore),
            rows.read_rows(agreement, Agreement),
            rows.read_rows(tracking, Tracking),
            rows.read_rows(problems, Problem),
        )


@dataclass(frozen=True)
class Report:
    run: Path
    name: str
    preset: str
    limit: int | None
    """Set in a trial."""
    reads_local_files: bool
    """Whether the config names files or models of this machine, whose paths the run directory omits."""
    omission_notes: Sequence[str]
    weak_frame_labels: bool
    conclusion_registry: ConclusionRegistry
    reframing_registry: ReframingRegistry

    leads: Mapping[str, Lead]
    """By task."""

    conclusions: Sequence[rows.ConclusionScore]
    differences: Sequence[rows.ConclusionDifference]
    omega: Sequence[rows.OmegaScore]
    copying: Sequence[rows.ConclusionScore]
    seeds: Sequence[rows.SeedSpread]
    steering: Sequence[rows.SettingScore]
    novelty: Sequence[rows.SettingScore]
    weights: Mapping[str, Weights]
    """By system."""
    conclusion_outputs: Mapping[str, Sequence[Conclusion]]
    """By system."""

    reframing: Sequence[rows.ReframingScore]
    tests: Sequence[rows.ReframingTest]
    finder: FinderResult | None
    pairs: PairStatistics | None
    reframed: Mapping[str, Mapping[str, Sequence[Reframing]]]
    """By task and system."""

    judged: Sequence[rows.ConclusionScore]
    judge_accuracy: Sequence[Accuracy]
    validation: Sequence[rows.ValidationScore]
    study: StudyResults | None

    histories: Mapping[str, History]
    classifiers: Mapping[str, HeldOutResult]
    top_terms: str
    """The artifact that holds `terms`."""
    terms: Sequence[rows.TopTerm]
    row_counts: Sequence[rows.RowCountRow]
