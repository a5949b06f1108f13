"""Measure whether a conclusion is in the requested frame."""

from collections.abc import Sequence

from argframe.data.frames import FRAME_NUMBERS, FRAMES
from argframe.evaluation.rouge import stem_words
from argframe.models.classifier import Classifier
from argframe.stop_words import extract_content_words
from argframe.text import WORD

MASK = "…"


def mask_keywords(text: str, label: str) -> str:
    """Mask all inflections of the frame's name and keywords, which a generator could copy from its input."""
    frame = FRAMES[FRAME_NUMBERS[label]]
    masked = set(stem_words(" ".join(extract_content_words(f"{frame.name} {frame.keywords}"))))
    return WORD.sub(lambda word: MASK if masked.intersection(stem_words(word[0])) else word[0], text)


def detect_frame_hits(classifier: Classifier, pairs: Sequence[tuple[str, str]]) -> list[bool]:
    """Return for each pair of a conclusion and a frame label whether `classifier` predicts that label.

    An empty conclusion is a miss.
    """
    predictions = classifier.predict_labels([mask_keywords(text, label) for text, label in pairs])
    return [
        bool(text) and label == predicted for (text, label), predicted in zip(pairs, predictions, strict=True)
    ]
