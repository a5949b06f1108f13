from pathlib import Path

from argframe.conclusions.records import ScoredCandidates
from argframe.conclusions.reranking import compute_target, fit_weights
from argframe.conclusions.settings import RerankSettings
from argframe.conclusions.variants import Variant
from argframe.records import read_records, write_record


def main(
    scored: Path, measured: Path, weights: Path, variant: str, reranking: str, rerank: RerankSettings
) -> None:
    [kind] = Variant.from_name(f"{variant}+{reranking}").rerank
    scores, metrics = read_scores(scored), read_scores(measured)
    targets = [compute_target(*row, kind) for row in zip(metrics, scores, strict=True)]
    write_record(weights, fit_weights(scores, targets, rerank))


def read_scores(path: Path) -> list[dict[str, float]]:
    return [
        candidate.scores for pool in read_records(path, ScoredCandidates) for candidate in pool.candidates
    ]
