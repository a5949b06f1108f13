"""Calibrate, for the word vectors in use, the distance at which GRUEN treats sentences as unrelated."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from argframe.evaluation.word_movers import compute_word_movers_distance
from argframe.models.embeddings import Embedder, Vectors
from argframe.records import Record
from argframe.stop_words import extract_content_words
from argframe.text import split_sentences

MAX_DISTANCE = 2.0
"""The maximum distance between unit vectors."""


class Focus(Record):
    version: int = 1
    unrelated_distance: float
    pairs: int
    """How many pairs of sentences it was calibrated on."""


def compute_sentence_distance(first: str, second: str, vectors: Mapping[str, Vectors]) -> float | None:
    return compute_word_movers_distance(extract_content_words(first), extract_content_words(second), vectors)


def calibrate_focus(texts: Sequence[str], embedder: Embedder, quantile: float) -> Focus:
    """Take the `quantile` of the distances between adjacent sentences, or `MAX_DISTANCE` without any."""
    vectors = embedder.embed_words(word for text in texts for word in extract_content_words(text))
    measured = (
        compute_sentence_distance(*pair, vectors)
        for text in texts
        for pair in pairwise(split_sentences(text))
    )
    distances = [distance for distance in measured if distance is not None]
    threshold = float(np.quantile(distances, quantile)) if distances else MAX_DISTANCE
    return Focus(unrelated_distance=threshold, pairs=len(distances))
