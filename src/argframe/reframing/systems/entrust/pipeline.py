"""ENTRUST and its two ablations (section 3.2).

Options: `marking` names the reframer, `by_entailment` selects by entailment instead of taking the sample of
the first k, and `drop_unedited` overrides the setting `selection.drop_unedited`.
"""

from collections.abc import Sequence
from functools import cached_property

from argframe import artifacts
from argframe.data.marked import MarkedText
from argframe.models.entailment import Entailment
from argframe.reframing.edits import Rewrite, apply_edits
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Entailments, Reframing, Samples
from argframe.reframing.settings import SamplingSettings, SelectionSettings
from argframe.reframing.systems.entrust.sampling import ReframingSampler
from argframe.reframing.word_metrics import is_edited
from argframe.row_counts import RowCounts


class EntrustPipeline(ReframingPipeline):
    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        samples = self.sample_candidates(items, row_counts)
        scores = self.score_entailment(items, samples) if self.options["by_entailment"] else None
        return self.select_reframings(items, samples, scores)

    def propose_edits(self, items: Sequence[MarkedText]) -> list[Rewrite]:
        """Score the confined texts, which can differ from the selected samples."""
        rewrites = super().propose_edits(items)
        if not self.options["by_entailment"]:
            return rewrites
        rows = list(zip(items, rewrites, strict=True))
        pairs = [
            (apply_edits(item.text, rewrite.edits), item.text) for item, rewrite in rows if rewrite.edits
        ]
        scores = iter(self._nli.compute_probabilities(pairs))
        return [Rewrite(rewrite.edits, next(scores) if rewrite.edits else None) for rewrite in rewrites]

    def sample_candidates(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Samples]:
        settings = self.get_setting("sampling", SamplingSettings)
        if not self._has_markers:  # Only the first sample of this model is used.
            settings = settings.model_copy(update={"top_k": settings.top_k[:1]})
        emotion, seed = self.get_setting("emotion", str), self.get_setting("seed", int)
        rows = zip(
            items, self._sampler.sample_reframings(items, emotion, settings, seed, row_counts), strict=True
        )
        return [Samples(id=item.id, texts=texts) for item, texts in rows]

    def score_entailment(self, items: Sequence[MarkedText], samples: Sequence[Samples]) -> list[Entailments]:
        """The probability that each sample entails its input."""
        rows = list(zip(items, samples, strict=True))
        scores = iter(
            self._nli.compute_probabilities([(text, item.text) for item, row in rows for text in row.texts])
        )
        return [Entailments(id=item.id, scores=[next(scores) for _ in row.texts]) for item, row in rows]

    def select_reframings(
        self, items: Sequence[MarkedText], samples: Sequence[Samples], scores: Sequence[Entailments] | None
    ) -> list[Reframing]:
        if scores is None:
            return [Reframing.from_text(item, row.texts[0]) for item, row in zip(items, samples, strict=True)]
        drop_unedited = self.options.get(
            "drop_unedited", self.get_setting("selection", SelectionSettings).drop_unedited
        )
        return [
            Reframing.from_text(
                item, *select_by_entailment(item, row.texts, entailments.scores, drop_unedited)
            )
            for item, row, entailments in zip(items, samples, scores, strict=True)
        ]

    @property
    def _has_markers(self) -> bool:
        return bool(self.options["marking"] == "markers")

    @cached_property
    def _sampler(self) -> ReframingSampler:
        directory = self.get_path(artifacts.REFRAMER(self.options["marking"]))
        return ReframingSampler(directory, self._has_markers, self.get_precision())

    @cached_property
    def _nli(self) -> Entailment:
        return Entailment(self.get_base_model("entailment"), self.get_precision())


def select_by_entailment(
    item: MarkedText, texts: Sequence[str], scores: Sequence[float], drop_unedited: bool
) -> tuple[str, float]:
    """Return the candidate with the highest entailment score, and that score. The first wins a tie."""
    candidates = list(zip(texts, scores, strict=True))
    edited = [entry for entry in candidates if drop_unedited and is_edited(item.text, item.spans, entry[0])]
    return max(edited or candidates, key=lambda entry: entry[1])
