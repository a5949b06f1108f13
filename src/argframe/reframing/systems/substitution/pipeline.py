"""The system `best`, and its ablation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from argframe import artifacts
from argframe.data.marked import MarkedText
from argframe.reframing.detector import LoadednessScorer
from argframe.reframing.edits import Rewrite
from argframe.reframing.finders import DetectedWords
from argframe.reframing.replacement import Replacement
from argframe.reframing.span_prompting import Proposals
from argframe.reframing.systems.prompted import PromptedPipeline
from argframe.reframing.systems.substitution.inflection import match_inflection
from argframe.reframing.systems.substitution.selection import ScoredWording, select_wordings
from argframe.reframing.systems.substitution.settings import BestReframingSettings
from argframe.reframing.systems.substitution.verifier import EditVerifier

MAX_PROPOSALS = 4
"""For one span, without the deletion."""


class UnverifiedPipeline(PromptedPipeline):
    """Applies the first proposal for each span."""

    SEPARATOR = "|"


class SubstitutionPipeline(UnverifiedPipeline):
    def detect_words(self, texts: Sequence[str]) -> list[DetectedWords]:
        return self._scorer.detect_words(texts, self._settings)

    def propose_edits(self, items: Sequence[MarkedText]) -> list[Rewrite]:
        proposals = self._request_wordings(items)
        candidates = list(map(list_candidates, items, proposals, strict=True))
        replacements = [replacement for group in candidates for replacement in group]
        scored = map(
            ScoredWording,
            replacements,
            self._verifier.score_replacements(replacements),
            self._scorer.score_replacements(replacements),
            strict=True,
        )
        return [
            replace(
                select_wordings([next(scored) for _ in group], self._settings), failures=proposed.failures
            )
            for group, proposed in zip(candidates, proposals, strict=True)
        ]

    @cached_property
    def _settings(self) -> BestReframingSettings:
        return self.get_setting("best_reframing", BestReframingSettings)

    @cached_property
    def _scorer(self) -> LoadednessScorer:
        return LoadednessScorer(self.get_path(artifacts.DETECTOR), self.get_precision())

    @cached_property
    def _verifier(self) -> EditVerifier:
        return EditVerifier(self.get_path(artifacts.EDIT_VERIFIER), self.get_precision())


def list_candidates(item: MarkedText, proposals: Proposals) -> list[Replacement]:
    """Each span's proposals, inflected like it, and its deletion unless the reply failed."""
    candidates = []
    for span, wordings in proposals.wordings.items():
        old = item.text[slice(*span)]
        deletion = [] if span in proposals.failures else [""]
        inflected = (match_inflection(old, wording) for wording in wordings[:MAX_PROPOSALS])
        candidates += [
            Replacement(item.text, span, wording)
            for wording in dict.fromkeys([*inflected, *deletion])
            if wording is not None and wording.lower() != old.lower()
        ]
    return candidates
