"""The scores by which the metrics and the systems decide whether a replacement keeps the meaning."""

from collections.abc import Callable, Sequence
from pathlib import Path

from argframe.models.embeddings import Embedder
from argframe.models.entailment import Entailment
from argframe.models.settings import Precision
from argframe.reframing.edits import apply_edits
from argframe.reframing.replacement import Replacement, create_replacement_edit
from argframe.reframing.systems.substitution.verifier import EditVerifier

type MeaningCheck = Callable[[Path, Precision, Sequence[Replacement]], list[float]]


def score_similarity(model: Path, precision: Precision, replacements: Sequence[Replacement]) -> list[float]:
    """The metric `similarity`."""
    before, after = map(Embedder(model).embed_texts, zip(*_build_text_pairs(replacements), strict=True))
    return [float(cosine) for cosine in (before * after).sum(-1)]


def score_meaning(model: Path, precision: Precision, replacements: Sequence[Replacement]) -> list[float]:
    """The lower of the two entailment probabilities, to which the metric `meaning` applies its threshold."""
    nli, pairs = Entailment(model, precision), _build_text_pairs(replacements)
    backward = nli.compute_probabilities([(after, before) for before, after in pairs])
    return list(map(min, nli.compute_probabilities(pairs), backward, strict=True))


def score_entailment(model: Path, precision: Precision, replacements: Sequence[Replacement]) -> list[float]:
    """The probability that the output entails the input, by which ENTRUST selects."""
    pairs = [(after, before) for before, after in _build_text_pairs(replacements)]
    return Entailment(model, precision).compute_probabilities(pairs)


def score_acceptability(
    model: Path, precision: Precision, replacements: Sequence[Replacement]
) -> list[float]:
    return EditVerifier(model, precision).score_replacements(replacements)


MEANING_CHECKS: dict[str, MeaningCheck] = {
    "similarity": score_similarity,
    "meaning": score_meaning,
    "entailment": score_entailment,
    "verifier": score_acceptability,
}


def _build_text_pairs(replacements: Sequence[Replacement]) -> list[tuple[str, str]]:
    return [
        (replacement.text, apply_edits(replacement.text, [create_replacement_edit(*replacement)]))
        for replacement in replacements
    ]
