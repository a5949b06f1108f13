"""Assign generic frames to issue-specific labels (genFArg, section 4.1) and to texts."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np

from argframe.data.frames import FRAME_NUMBERS, FRAMES, OTHER, SUGGESTED_FRAME_COUNT, get_frame_label
from argframe.data.settings import MappingSettings
from argframe.models.classifier import Classifier
from argframe.models.embeddings import Vectors
from argframe.stop_words import extract_content_words
from argframe.text import split_sentences


def collect_mapping_vocabulary(texts: Iterable[str]) -> set[str]:
    """The words whose vectors `LabelMapper` needs for these labels and topics."""
    keywords = {word for frame in FRAMES.values() for word in frame.keywords.split()}
    return keywords.union(*map(extract_content_words, texts))


def embed_label(label: str, vectors: Mapping[str, Vectors]) -> Vectors | None:
    """Σ (2e)^−i · v(word i), counting from the last known content word; None if there is none."""
    word_vectors = [vectors[word] for word in reversed(extract_content_words(label)) if word in vectors]
    if not word_vectors:
        return None
    return np.asarray(sum((2 * math.e) ** -index * vector for index, vector in enumerate(word_vectors)))


class LabelMapper:
    def __init__(self, vectors: Mapping[str, Vectors], settings: MappingSettings) -> None:
        self._vectors = vectors
        self._settings = settings
        self._centroids = {
            number: _normalise_vector(np.mean(word_vectors, axis=0))
            for number, frame in FRAMES.items()
            if (word_vectors := [vectors[word] for word in frame.keywords.split() if word in vectors])
        }

    def map_label(self, label: str, topic: str) -> int:
        if number := FRAME_NUMBERS.get(label.strip().lower()):
            return number
        if embed_label(label, self._vectors) is None:
            return OTHER
        return (
            self._find_nearest_frame(label, self._settings.threshold)
            or self._find_nearest_frame(f"{topic} {label}", self._settings.topic_threshold)
            or OTHER
        )

    def _find_nearest_frame(self, text: str, threshold: float) -> int | None:
        vector = embed_label(text, self._vectors)
        if vector is None:
            return None
        cosines = {
            number: float(_normalise_vector(vector) @ centroid)
            for number, centroid in self._centroids.items()
        }
        highest, lowest = max(cosines.values()), min(cosines.values())
        if highest <= threshold and highest - lowest <= self._settings.spread:
            return None
        return max(cosines, key=cosines.__getitem__)


def rank_frames(classifier: Classifier, texts: Sequence[str]) -> list[dict[str, float]]:
    """For each text, each label's mean probability over its sentences, the likeliest first."""
    sentences_by_text = [split_sentences(text) or [text] for text in texts]
    probabilities = iter(
        classifier.compute_probabilities(
            [sentence for sentences in sentences_by_text for sentence in sentences]
        )
    )
    return [_rank_by_mean([next(probabilities) for _ in sentences]) for sentences in sentences_by_text]


def suggest_frames(probabilities: Mapping[str, float]) -> list[str]:
    """The likeliest labels of one result of `rank_frames`, excluding `OTHER`."""
    return [label for label in probabilities if label != get_frame_label(OTHER)][:SUGGESTED_FRAME_COUNT]


def _normalise_vector(vector: Vectors) -> Vectors:
    return np.asarray(vector / np.linalg.norm(vector))


def _rank_by_mean(rows: Sequence[dict[str, float]]) -> dict[str, float]:
    means = {label: fmean(row[label] for row in rows) for label in rows[0]}
    return dict(sorted(means.items(), key=lambda mean: -mean[1]))
