"""Compute the metrics of reframings, with models that no system uses for selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from argframe.errors import InputError
from argframe.models.causal_lm import CausalModel
from argframe.models.embeddings import Embedder
from argframe.models.entailment import Entailment
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Reframing
from argframe.reframing.settings import JudgeSettings
from argframe.reframing.word_metrics import find_added_emotions, is_edited, is_intact
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace

SUCCESS_CRITERIA = ("edited", "intact", "calm", "meaning", "fluent")


class TextPair(NamedTuple):
    text: str
    reframed: str


@dataclass(frozen=True)
class ReframingEvaluator:
    lexicon: Lexicon
    similarity: Embedder
    meaning: Entailment
    fluency: CausalModel
    settings: JudgeSettings

    def compute_metrics(
        self, rows: Sequence[Reframing], softening: bool, row_counts: RowCounts, neutrality: bool = False
    ) -> list[dict[str, float]]:
        """Return each row's metrics, from 0 to 100; `softening` and `neutrality` are in logits."""
        row_counts.read += len(rows)
        untruncated_count = sum(
            self.similarity.fits_context(row.text) and self.similarity.fits_context(row.reframed)
            for row in rows
        )
        row_counts.record_changed(
            "similarity was measured on the text's start", len(rows) - untruncated_count
        )
        # A doubled space, which many of the human rewrites have, can double a perplexity.
        text_pairs = [
            TextPair(collapse_whitespace(row.text), collapse_whitespace(row.reframed)) for row in rows
        ]
        columns = zip(
            rows,
            self._compute_similarities(text_pairs),
            self._check_meaning(text_pairs),
            self._check_fluency(text_pairs),
            strict=True,
        )
        metric_rows = []
        for row, similarity, meaning, fluent in columns:
            checks = self._check_words(row) | {"meaning": meaning, "fluent": fluent}
            checks["success"] = all(checks[name] for name in SUCCESS_CRITERIA)
            metric_rows.append(
                {"similarity": similarity} | {name: 100.0 * passed for name, passed in checks.items()}
            )
        hypotheses = {
            "softening": softening and self.settings.alarm,
            "neutrality": neutrality and self.settings.bias,
        }
        for name, hypothesis in hypotheses.items():
            if hypothesis:
                for metrics, decrease in zip(
                    metric_rows, self._compute_margin_decreases(text_pairs, hypothesis), strict=True
                ):
                    metrics[name] = decrease
        return metric_rows

    def _check_words(self, row: Reframing) -> dict[str, bool]:
        emotions = find_added_emotions(row.text, row.reframed, self.lexicon)
        return {
            "edited": is_edited(row.text, row.spans, row.reframed),
            "intact": is_intact(row.text, row.spans, row.reframed),
            "calm": "fear" not in emotions,
            "trust": "trust" in emotions,
        }

    def _compute_similarities(self, rows: Sequence[TextPair]) -> list[float]:
        texts = _list_distinct_texts(rows)
        vectors = dict(zip(texts, self.similarity.embed_texts(texts), strict=True))
        return [100 * float(vectors[row.text] @ vectors[row.reframed]) for row in rows]

    def _check_meaning(self, rows: Sequence[TextPair]) -> list[bool]:
        def filter_entailed_pairs(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
            scored = zip(pairs, self.meaning.compute_probabilities(pairs), strict=True)
            return [pair for pair, score in scored if score > self.settings.entailment]

        # The backward direction is scored only for the pairs that pass the forward direction.
        forward = filter_entailed_pairs([(row.text, row.reframed) for row in rows])
        bidirectional = set(filter_entailed_pairs([(reframed, text) for text, reframed in forward]))
        return [(row.reframed, row.text) in bidirectional for row in rows]

    def _check_fluency(self, rows: Sequence[TextPair]) -> list[bool]:
        texts = _list_distinct_texts(rows)
        if too_long := [text for text in texts if not self.fluency.fits_context(text)]:
            raise InputError(
                f"The text that starts {too_long[0][:40]!r} is too long for models.fluency_judge. "
                "Split it into sentences."
            )
        perplexity = dict(zip(texts, self.fluency.compute_perplexities(texts), strict=True))
        return [
            perplexity[row.reframed] <= self.settings.perplexity_ratio * perplexity[row.text] for row in rows
        ]

    def _compute_margin_decreases(self, rows: Sequence[TextPair], hypothesis: str) -> list[float]:
        """Return the input's entailment margin for `hypothesis` minus the output's, for each row."""
        texts = _list_distinct_texts(rows)
        margins = dict(
            zip(texts, self.meaning.compute_margins([(text, hypothesis) for text in texts]), strict=True)
        )
        return [margins[row.text] - margins[row.reframed] for row in rows]


def _list_distinct_texts(rows: Sequence[TextPair]) -> list[str]:
    return list(dict.fromkeys(text for row in rows for text in (row.text, row.reframed)))
