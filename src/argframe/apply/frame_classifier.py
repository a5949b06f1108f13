"""Classify your own texts into the generic frames."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

from argframe import artifacts
from argframe.apply.model_options import complete_store
from argframe.apply.records import Classified
from argframe.apply.runs import open_model_store
from argframe.apply.validation import MAX_DOCUMENT_CHARACTERS, check_required_text
from argframe.data.frames import FRAME_NUMBERS, FRAMES
from argframe.models.settings import Precision

if TYPE_CHECKING:
    from argframe.models.classifier import Classifier

BLOCK_SIZE = 128


class FrameClassifier:
    def __init__(self, run: str | Path | None = None, precision: Precision | None = None) -> None:
        """`run` is a results directory; without it, the shipped adapter is used. It loads on first use."""
        self._store = open_model_store(run, inference_precision=precision)
        self.notes = complete_store(self._store, [artifacts.FRAME_CLASSIFIER])
        """Notes on the model."""

    def classify(self, text: str) -> Classified:
        [result] = self.classify_all([text])
        return result

    def classify_all(self, texts: Iterable[str]) -> Iterator[Classified]:
        """Yield the results in input order. `texts` is consumed in blocks of `BLOCK_SIZE`."""
        return self.classify_identified_texts(
            (str(number), check_frame_text(text, f"text {number}"))
            for number, text in enumerate(texts, start=1)
        )

    def classify_identified_texts(self, texts: Iterable[tuple[str, str]]) -> Iterator[Classified]:
        """`texts` are pairs of an id and a checked text."""
        for block in batched(texts, BLOCK_SIZE):
            # Imported here, so that bad input is rejected before the slow import of torch.
            from argframe.conclusions.frame_assignment import rank_frames

            rankings = rank_frames(self._classifier, [text for _, text in block])
            for (text_id, text), ranking in zip(block, rankings, strict=True):
                named = {FRAMES[FRAME_NUMBERS[label]].name: value for label, value in ranking.items()}
                yield Classified(id=text_id, text=text, frame=next(iter(named)), probabilities=named)

    @cached_property
    def _classifier(self) -> Classifier:
        from argframe.models.classifier import Classifier

        return Classifier(
            self._store.get_path(artifacts.FRAME_CLASSIFIER), self._store.config.inference_precision or "auto"
        )


def check_frame_text(text: str, location: str) -> str:
    check_required_text(text, MAX_DOCUMENT_CHARACTERS, location, "text")
    return text
