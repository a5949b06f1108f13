"""ENTRUST, restricted to the edits that are safe in a user's text."""

from collections.abc import Sequence
from functools import cached_property

from argframe import artifacts
from argframe.data.marked import MarkedText
from argframe.reframing.confinement import confine_edits
from argframe.reframing.edits import Edit, Rewrite, apply_edits
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Reframing
from argframe.reframing.systems.entrust.pipeline import EntrustPipeline
from argframe.reframing.word_metrics import find_added_emotions, is_edited
from argframe.row_counts import RowCounts


class StrictEntrustPipeline(EntrustPipeline):
    def reframe_texts(self, items: Sequence[MarkedText], row_counts: RowCounts) -> list[Reframing]:
        row_counts.read += len(items)
        return list(map(Reframing.from_rewrite, items, self.propose_edits(items), strict=True))

    def propose_edits(self, items: Sequence[MarkedText]) -> list[Rewrite]:
        samples = self.sample_candidates(items, RowCounts())
        rows = [
            (item, self._confine_samples(item, row.texts)) for item, row in zip(items, samples, strict=True)
        ]
        pairs = [(item.text, text) for item, edits_by_text in rows for text in edits_by_text]
        forward = self._nli.compute_probabilities(pairs)
        backward = self._nli.compute_probabilities([(second, first) for first, second in pairs])
        scores = map(min, forward, backward, strict=True)
        threshold = self.get_setting("judges.entailment", float)
        return [
            select_rewrite(item, [(edits, next(scores)) for edits in edits_by_text.values()], threshold)
            for item, edits_by_text in rows
        ]

    def _confine_samples(self, item: MarkedText, samples: Sequence[str]) -> dict[str, list[Edit]]:
        """Map each distinct text to its edits within the spans, omitting texts that add a fear word."""
        confined = filter(None, (confine_edits(item.text, item.spans, sample) for sample in samples))
        edits_by_text = {apply_edits(item.text, edits): edits for edits in confined}
        return {
            text: edits
            for text, edits in edits_by_text.items()
            if "fear" not in find_added_emotions(item.text, text, self._lexicon)
        }

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon.from_file(self.get_path(artifacts.FEAR_LEXICON))


def select_rewrite(
    item: MarkedText, candidates: Sequence[tuple[Sequence[Edit], float]], threshold: float
) -> Rewrite:
    """Among the candidates above `threshold`, maximise the edited span count, then the entailment."""

    def get_rank(candidate: tuple[Sequence[Edit], float]) -> tuple[int, float]:
        edits, entailment = candidate
        text = apply_edits(item.text, edits)
        return sum(is_edited(item.text, [span], text) for span in item.spans), entailment

    safe = [(edits, entailment) for edits, entailment in candidates if entailment > threshold]
    return Rewrite(*max(safe, key=get_rank)) if safe else Rewrite()
