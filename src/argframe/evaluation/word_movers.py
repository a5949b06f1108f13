"""Word Mover's Distance (Kusner et al. 2015)."""

import warnings
from collections.abc import Mapping, Sequence

from scipy.spatial.distance import cdist

from argframe.models.embeddings import Vectors

# POT has invalid escape sequences, which Python reports unless compiled bytecode exists.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    import ot


def compute_word_movers_distance(
    first: Sequence[str], second: Sequence[str], vectors: Mapping[str, Vectors]
) -> float | None:
    """Return the minimum Euclidean transport cost between two bags of words.

    It is None if either has no word in `vectors`.
    """
    sources, targets = ([vectors[word] for word in bag if word in vectors] for bag in (first, second))
    if not sources or not targets:
        return None
    return float(ot.emd2([], [], cdist(sources, targets)))
