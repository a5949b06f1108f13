"""Every reference-less score of a candidate (appendix A.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from argframe.conclusions.model_input import Prompt
from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.stance import compute_stance_scores, format_stance_premise
from argframe.conclusions.systems.paper.frame_relatedness import score_generic_frame
from argframe.conclusions.systems.paper.gruen import Gruen
from argframe.conclusions.systems.paper.surface_scores import compute_length_scores, detect_claim_cues
from argframe.evaluation.bertscore import BertScorer
from argframe.models.classifier import Classifier
from argframe.text import split_sentences

Pairs = Sequence[tuple[Prompt, str]]
Scores = list[dict[str, float]]


@dataclass(frozen=True)
class CandidateScorer:
    premise_similarity: BertScorer
    stance: Classifier
    gruen: Gruen
    frame_classifier: Classifier | None
    """For prompts with a generic frame."""
    frame_regressor: Classifier | None
    """For prompts with an issue-specific frame."""

    def score_pools(self, pools: Sequence[tuple[Prompt, Sequence[str]]]) -> list[list[ScoredCandidate]]:
        scores = iter(self.score_pairs([(prompt, text) for prompt, texts in pools for text in texts]))
        return [[ScoredCandidate(text=text, scores=next(scores)) for text in texts] for _, texts in pools]

    def score_pairs(self, pairs: Pairs) -> Scores:
        """Named scores for each pair of a prompt and a candidate."""
        groups = [
            self._score_surface(pairs),
            self._score_similarity(pairs),
            self._score_stance(pairs),
            self._score_gruen(pairs),
        ]
        if self.frame_classifier:
            groups.append(self._score_generic_frame(self.frame_classifier, pairs))
        if self.frame_regressor:
            groups.append(self._score_specific_frame(self.frame_regressor, pairs))
        return [
            {name: value for group in row for name, value in group.items()}
            for row in zip(*groups, strict=True)
        ]

    def _score_surface(self, pairs: Pairs) -> Scores:
        return [
            compute_length_scores(text, prompt.premise) | detect_claim_cues(text) for prompt, text in pairs
        ]

    def _score_similarity(self, pairs: Pairs) -> Scores:
        matches = self.premise_similarity.score_pairs([(text, prompt.premise) for prompt, text in pairs])
        return [{f"premise_{name}": value for name, value in match._asdict().items()} for match in matches]

    def _score_stance(self, pairs: Pairs) -> Scores:
        inputs = [(format_stance_premise(prompt.topic, prompt.premise), text) for prompt, text in pairs]
        return [
            compute_stance_scores(probabilities)
            for probabilities in self.stance.compute_probabilities(inputs)
        ]

    def _score_gruen(self, pairs: Pairs) -> Scores:
        split = cache(split_sentences)
        scores = self.gruen.score_texts([split(prompt.premise) + split(text) for prompt, text in pairs])
        return [{"gruen": score} for score in scores]

    def _score_generic_frame(self, classifier: Classifier, pairs: Pairs) -> Scores:
        rows = zip(pairs, classifier.compute_probabilities([text for _, text in pairs]), strict=True)
        return [
            {"generic_frame": score_generic_frame(probabilities, prompt.generic_frame)}
            for (prompt, _), probabilities in rows
            if prompt.generic_frame
        ]

    def _score_specific_frame(self, regressor: Classifier, pairs: Pairs) -> Scores:
        values = regressor.predict_values(
            [(text, prompt.label) for prompt, text in pairs if prompt.label is not None]
        )
        return [{"specific_frame": min(1.0, max(0.0, value))} for value in values]
