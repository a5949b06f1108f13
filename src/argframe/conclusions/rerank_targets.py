"""Metrics of candidates against their reference: the regression targets of the rerank weights."""

from collections.abc import Iterable, Iterator, Sequence

from argframe.conclusions.records import ScoredCandidate, ScoredCandidates
from argframe.data.arguments import Argument
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.rouge import compute_rouge
from argframe.progress import track_progress

BLOCK_SIZE = 64


def measure_pools(
    arguments: Iterable[Argument], pools: Iterable[Sequence[ScoredCandidate]], scorer: BertScorer
) -> Iterator[ScoredCandidates]:
    """Each argument's candidates, with `TARGET_METRICS` as their scores.

    The reported metrics are listed in another module, so that adding one refits no weights.
    """
    rows = list(zip(arguments, pools, strict=True))
    for start in track_progress(range(0, len(rows), BLOCK_SIZE), f"blocks of {BLOCK_SIZE}"):
        block = rows[start : start + BLOCK_SIZE]
        pairs = [(candidate.text, argument.conclusion) for argument, pool in block for candidate in pool]
        matches = zip(pairs, scorer.score_pairs(pairs), strict=True)
        metrics = (compute_rouge(*pair) | {"bertscore": match.f1} for pair, match in matches)
        for argument, pool in block:
            candidates = [ScoredCandidate(text=candidate.text, scores=next(metrics)) for candidate in pool]
            yield ScoredCandidates(id=argument.id, candidates=candidates)
