"""Estimate whether people would accept a replacement."""

from collections.abc import Sequence
from pathlib import Path

from argframe.models.classifier import Classifier
from argframe.models.settings import Precision
from argframe.reframing.replacement import Replacement
from argframe.reframing.systems.substitution.verifier_input import ACCEPTED, build_verifier_input


class EditVerifier:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._classifier = Classifier(directory, precision)

    def score_replacements(self, replacements: Sequence[Replacement]) -> list[float]:
        inputs = [build_verifier_input(*replacement) for replacement in replacements]
        return [row[ACCEPTED] for row in self._classifier.compute_probabilities(inputs)]
