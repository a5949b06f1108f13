from collections import defaultdict
from pathlib import Path

from argframe.conclusions.registry import ConclusionRegistry
from argframe.evaluation.judge.records import JudgedConclusion
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.report.conclusion_tables import build_score_rows
from argframe.report.rows import ConclusionScore, write_rows


def main(judged: list[Path], scores: Path, registry: ConclusionRegistry, resamples: int, seed: int) -> None:
    systems = defaultdict(list)
    for path in judged:
        for record in read_records(path, JudgedConclusion):
            systems[record.system].append(record)
    write_rows(scores, ConclusionScore, build_score_rows(systems, registry, Resampler(resamples, seed)))
