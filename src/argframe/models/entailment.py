"""Natural language inference on whole texts."""

from collections.abc import Sequence
from pathlib import Path

from argframe.errors import InputError
from argframe.models.classifier import Classifier
from argframe.models.settings import Precision

Pairs = Sequence[tuple[str, str]]
"""Premises with their hypotheses."""


class Entailment:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._directory = directory
        self.classifier = Classifier(directory, precision)
        if not {"entailment", "contradiction"} <= set(self.classifier.labels):
            raise InputError(
                f"The model in {directory} has the labels {', '.join(self.classifier.labels)}. "
                "Choose an NLI model, whose labels include entailment and contradiction."
            )

    def compute_probabilities(self, pairs: Pairs) -> list[float]:
        self._require_untruncated(pairs)
        return [row["entailment"] for row in self.classifier.compute_probabilities(pairs)]

    def compute_margins(self, pairs: Pairs) -> list[float]:
        """Return the entailment logit minus the contradiction logit of each pair."""
        self._require_untruncated(pairs)
        return [row["entailment"] - row["contradiction"] for row in self.classifier.compute_logits(pairs)]

    def _require_untruncated(self, pairs: Pairs) -> None:
        for pair in pairs:
            if not self.classifier.fits_context(pair):
                raise InputError(
                    f"The text that starts {max(pair, key=len)[:40]!r} is too long for the model in "
                    f"{self._directory}, together with its reframing. Split it into sentences."
                )
