"""Select among the candidates of `best`: by consensus, among those that pass the verifier."""

from collections.abc import Sequence

from argframe.conclusions.model_input import Prompt
from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.reranking import Weight, Weights, rank_candidates, select_candidate
from argframe.conclusions.stance import format_stance_premise
from argframe.conclusions.systems.consensus.settings import ChoiceSettings
from argframe.models.classifier import Classifier

Pools = Sequence[tuple[Prompt, Sequence[ScoredCandidate]]]

PASSED = 1.0
"""The score `verified` of a candidate that passes. Any other has half of its `faithfulness`."""
VERIFIED_WEIGHT = 10.0
"""Outweighs the other scores, so that they decide only among candidates that pass."""


class CandidateSelector:
    def __init__(self, verifier: Classifier, settings: ChoiceSettings, novelty: float) -> None:
        self._verifier, self._settings = verifier, settings
        weights = {"consensus": 1.0, "frame": settings.frame, "new_words": novelty}
        self._shortlist_weights = _build_weights(**weights)
        self.weights = _build_weights(**weights, verified=VERIFIED_WEIGHT)

    def rank_shortlists(self, pools: Pools) -> list[list[ScoredCandidate]]:
        """Return each pool's shortlist with the verifier's scores, the best first."""
        shortlists = self._build_shortlists(pools)
        rows = [(prompt, candidate) for prompt, shortlist in shortlists for candidate in shortlist]
        scored = iter(self._verify_candidates(rows))
        return [
            rank_candidates([next(scored) for _ in shortlist], self.weights) for _, shortlist in shortlists
        ]

    def select_texts(self, pools: Pools) -> list[str]:
        """Return the texts that `rank_shortlists` ranks first, verifying only possible winners."""
        shortlists = self._build_shortlists(pools)
        # An unverified candidate has the upper bound as its score, so a verified leader is the winner.
        bounds = [[_add_scores(candidate, verified=PASSED) for candidate in pool] for _, pool in shortlists]
        unverified = [set(range(len(pool))) for pool in bounds]
        while True:
            leaders = [pool.index(select_candidate(pool, self.weights)) for pool in bounds]
            pending = [(row, index) for row, index in enumerate(leaders) if index in unverified[row]]
            if not pending:
                return [pool[index].text for pool, index in zip(bounds, leaders, strict=True)]
            scored = self._verify_candidates(
                [(shortlists[row][0], bounds[row][index]) for row, index in pending]
            )
            for (row, index), candidate in zip(pending, scored, strict=True):
                bounds[row][index] = candidate
                unverified[row].remove(index)

    def _build_shortlists(self, pools: Pools) -> Pools:
        return [
            (prompt, rank_candidates(pool, self._shortlist_weights)[: self._settings.shortlist])
            for prompt, pool in pools
        ]

    def _verify_candidates(self, rows: Sequence[tuple[Prompt, ScoredCandidate]]) -> list[ScoredCandidate]:
        pairs = [
            (format_stance_premise(prompt.topic, prompt.premise), candidate.text)
            for prompt, candidate in rows
        ]
        probabilities = (row["entailment"] for row in self._verifier.compute_probabilities(pairs))
        return [
            _add_scores(
                candidate,
                faithfulness=probability,
                verified=PASSED if probability >= self._settings.faithfulness else probability / 2,
            )
            for (_, candidate), probability in zip(rows, probabilities, strict=True)
        ]


def has_passed(candidate: ScoredCandidate) -> bool:
    return candidate.scores["verified"] == PASSED


def _add_scores(candidate: ScoredCandidate, **scores: float) -> ScoredCandidate:
    return ScoredCandidate(text=candidate.text, scores=candidate.scores | scores)


def _build_weights(**weights: float) -> Weights:
    return Weights(scores={name: Weight(weight=weight, scale=1) for name, weight in weights.items()})
