"""How well a conclusion fits a frame: the regressor's examples, and the generic score (appendix A.2)."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from scipy.spatial.distance import cdist

from argframe.data.arguments import Argument
from argframe.data.frames import get_frame_label
from argframe.evaluation.word_movers import compute_word_movers_distance
from argframe.models.embeddings import Vectors
from argframe.models.records import Example
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed
from argframe.text import split_words

TOLERANCE = 1e-9


class LabelDistances:
    def __init__(self, labels: Iterable[str], vectors: Mapping[str, Vectors]) -> None:
        self._vectors = vectors
        self.labels = [label for label in sorted(set(labels)) if self._get_word_vectors(label)]
        """The labels with a word in `vectors`. Distances to other labels are undefined."""
        bags = [self._get_word_vectors(label) for label in self.labels]
        self._points = np.array([point for bag in bags for point in bag], dtype=float)
        self._sizes = [len(bag) for bag in bags]
        self._label_indices = np.repeat(range(len(bags)), self._sizes)

    def compute_distance(self, label: str, other: str) -> float:
        """Return the Word Mover's Distance, or 0 if either label has no word in the vocabulary."""
        return compute_word_movers_distance(split_words(label), split_words(other), self._vectors) or 0.0

    def find_furthest_label(self, label: str) -> tuple[str, float]:
        """Return the first furthest label and its distance, or `(label, 0)` if no distance is defined."""
        label_vectors = self._get_word_vectors(label)
        if not label_vectors or not self.labels:
            return label, 0.0
        # Uniform transport is a feasible plan, so its cost is an upper bound of the distance.
        upper_bounds = (
            np.bincount(self._label_indices, cdist(label_vectors, self._points).mean(0)) / self._sizes
        )
        lower_bound = self.compute_distance(label, self.labels[upper_bounds.argmax()])
        candidates = (self.labels[index] for index in np.flatnonzero(upper_bounds >= lower_bound - TOLERANCE))
        return max(
            ((other, self.compute_distance(label, other)) for other in candidates), key=lambda pair: pair[1]
        )

    def _get_word_vectors(self, label: str) -> list[Vectors]:
        return [self._vectors[word] for word in split_words(label) if word in self._vectors]


def score_generic_frame(probabilities: Mapping[str, float], frame: int) -> float:
    """max(p, min(2/3, 0.5 · p / m)), for the frame's probability p and the top probability m."""
    probability = probabilities.get(get_frame_label(frame), 0.0)
    return max(probability, min(2 / 3, 0.5 * probability / max(probabilities.values())))


class RelatednessExamples:
    """A conclusion with its label (1), the furthest label (0), and a random one (1 − WMD / furthest WMD)."""

    def __init__(self, labels: Sequence[str], vectors: Mapping[str, Vectors]) -> None:
        self._distances = LabelDistances(labels, vectors)
        self._find_furthest = cache(self._distances.find_furthest_label)

    def build_examples(
        self, arguments: Sequence[Argument], seed: int, row_counts: RowCounts
    ) -> Iterator[Example]:
        for argument in arguments:
            row_counts.read += 1
            furthest, distance = self._find_furthest(argument.frame)
            if not distance:
                row_counts.record_dropped("the label has no distance to any other")
                continue
            random_label = random.Random(derive_seed(seed, argument.id)).choice(self._distances.labels)
            relatedness = 1 - self._distances.compute_distance(argument.frame, random_label) / distance
            for label, target in (
                (argument.frame, 1.0),
                (furthest, 0.0),
                (random_label, round(relatedness, 4)),
            ):
                yield Example(text=argument.conclusion, pair=label, target=target)
