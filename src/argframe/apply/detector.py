"""Find loaded wording in your own sentences and documents."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

from argframe import artifacts
from argframe.apply.documents import (
    PreparedText,
    create_finder,
    describe_protected_spans,
    list_finder_artifacts,
    prepare_texts,
    select_text_spans,
)
from argframe.apply.model_options import complete_store
from argframe.apply.records import Detected
from argframe.apply.runs import open_model_store
from argframe.models.settings import Precision

if TYPE_CHECKING:
    from argframe.reframing.detector import LoadednessScorer

BLOCK_SIZE = 128


class Detector:
    def __init__(
        self,
        run: str | Path | None = None,
        phrases: str | Path | None = None,
        precision: Precision | None = None,
    ) -> None:
        """`run` is a results directory; without it, the shipped adapter is used. It loads on first use."""
        self._store = open_model_store(run, inference_precision=precision)
        self.notes = complete_store(self._store, [artifacts.DETECTOR, *list_finder_artifacts(self._store)])
        """Notes on the model, as opposed to those on a result."""
        self._finder = create_finder(
            self._store,
            phrases,
            lambda texts: self._scorer.detect_words(texts, self._store.config.best_reframing),
        )

    def detect(self, text: str) -> Detected:
        """Return the spans that `Reframer` would try to replace: the [[marked]] ones, if `text` has any."""
        [result] = self.detect_all([text])
        return result

    def detect_all(self, texts: Iterable[str]) -> Iterator[Detected]:
        """Yield the results in input order. `texts` is consumed in blocks of `BLOCK_SIZE`."""
        return self.detect_prepared_texts(prepare_texts(texts))

    def detect_prepared_texts(self, texts: Iterable[PreparedText]) -> Iterator[Detected]:
        for block in batched(texts, BLOCK_SIZE):
            for prepared, selection in zip(block, select_text_spans(block, self._finder), strict=True):
                spans = [
                    selection.describe_span(passage, span)
                    for passage in selection.passages
                    for span in passage.spans
                ]
                yield Detected(
                    id=prepared.id, text=prepared.text, spans=spans, notes=describe_protected_spans(selection)
                )

    @cached_property
    def _scorer(self) -> LoadednessScorer:
        # Imported here, so that bad input is rejected before the slow import of torch.
        from argframe.reframing.detector import LoadednessScorer

        return LoadednessScorer(
            self._store.get_path(artifacts.DETECTOR), self._store.config.inference_precision or "auto"
        )
