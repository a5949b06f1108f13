"""Inter-rater agreement. `items` holds the answers for each item; a result of None means undefined."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from nltk.metrics.agreement import AnnotationTask
from nltk.metrics.distance import binary_distance, interval_distance

Answers = Sequence[Sequence[Any]]


def compute_fleiss_kappa(items: Answers) -> float | None:
    """Kappa needs equal answer counts, so only the items with the most common count are used."""
    sizes = Counter(len(answers) for answers in items if len(answers) > 1)
    size = max(sizes, key=lambda size: (sizes[size], size), default=None)
    task = _create_annotation_task([answers for answers in items if len(answers) == size], binary_distance)
    # Scott's π for more than two raters is Fleiss' κ.
    return float(task.pi()) if task else None


def compute_krippendorff_alpha(items: Answers, interval: bool) -> float | None:
    """For nominal answers or, with `interval`, for numbers."""
    task = _create_annotation_task(
        [answers for answers in items if len(answers) > 1], interval_distance if interval else binary_distance
    )
    return float(task.alpha()) if task else None


def _create_annotation_task(items: Answers, distance: Callable[[Any, Any], float]) -> Any:
    # Neither coefficient depends on the rater's identity, so an answer's position serves as the rater id.
    triples = [
        (position, item, answer)
        for item, answers in enumerate(items)
        for position, answer in enumerate(answers)
    ]
    return AnnotationTask(triples, distance) if len({answer for *_, answer in triples}) > 1 else None
