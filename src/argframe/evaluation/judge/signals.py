"""The judge's input features for an inference."""

from collections.abc import Iterator, Mapping, Sequence
from math import log1p
from pathlib import Path
from statistics import fmean

from simplemma import lemmatize

from argframe.data.judgements import Inference
from argframe.models.embeddings import Embedder, Vectors
from argframe.models.entailment import Entailment
from argframe.models.settings import Precision
from argframe.stop_words import extract_content_words

Signals = dict[str, float]


class SignalReader:
    def __init__(self, nli: Path, embedder: Path, precision: Precision) -> None:
        self._nli = Entailment(nli, precision).classifier
        self._embedder = Embedder(embedder)

    def fits_context(self, inference: Inference) -> bool:
        return self._nli.fits_context((_format_premise(inference), inference.conclusion))

    def compute_signals(self, inferences: Sequence[Inference]) -> list[Signals]:
        if not inferences:
            return []
        return [
            nli_signals | similarities | word_signals
            for nli_signals, similarities, word_signals in zip(
                self._compute_nli_signals(inferences),
                self._compute_similarities(inferences),
                self._compute_word_signals(inferences),
                strict=True,
            )
        ]

    def _compute_nli_signals(self, inferences: Sequence[Inference]) -> Iterator[Signals]:
        forward = self._nli.compute_logits(
            [(_format_premise(inference), inference.conclusion) for inference in inferences]
        )
        backward = self._nli.compute_logits(
            [(inference.conclusion, inference.premise) for inference in inferences]
        )
        for forward_logits, backward_logits in zip(forward, backward, strict=True):
            yield {
                "entailment": _subtract_neutral_logit(forward_logits, "entailment"),
                "contradiction": _subtract_neutral_logit(forward_logits, "contradiction"),
                "reverse_entailment": _subtract_neutral_logit(backward_logits, "entailment"),
                "reverse_contradiction": _subtract_neutral_logit(backward_logits, "contradiction"),
            }

    def _compute_similarities(self, inferences: Sequence[Inference]) -> Iterator[Signals]:
        topics = self._embedder.embed_texts([inference.topic for inference in inferences])
        premises = self._embedder.embed_texts([_format_premise(inference) for inference in inferences])
        conclusions = self._embedder.embed_texts([inference.conclusion for inference in inferences])
        for topic, premise, conclusion in zip(topics, premises, conclusions, strict=True):
            yield {"relatedness": float(premise @ conclusion), "topic_similarity": float(topic @ conclusion)}

    def _compute_word_signals(self, inferences: Sequence[Inference]) -> Iterator[Signals]:
        lemmas = [
            (_extract_lemmas(_format_premise(inference)), _extract_lemmas(inference.conclusion))
            for inference in inferences
        ]
        vectors = self._embedder.embed_words(
            word for premise, conclusion in lemmas for word in premise | conclusion
        )
        for premise, conclusion in lemmas:
            mean_distance = measure_new_content(premise, conclusion, vectors)
            yield {"new_content": mean_distance, "total_new_content": log1p(mean_distance * len(conclusion))}


def measure_new_content(premise: set[str], conclusion: set[str], vectors: Mapping[str, Vectors]) -> float:
    """Return the mean cosine distance from each word of `conclusion` to the nearest word of `premise`."""
    premise_vectors = [vectors[word] for word in premise if word in vectors]

    def compute_distance(word: str) -> float:
        if word in premise:
            return 0.0
        return 1 - max(
            (float(vectors[word] @ other) for other in premise_vectors if word in vectors), default=0.0
        )

    return fmean(map(compute_distance, sorted(conclusion))) if conclusion else 0.0


def _format_premise(inference: Inference) -> str:
    return f"{inference.topic}: {inference.premise}"


def _extract_lemmas(text: str) -> set[str]:
    return {lemmatize(word, lang="en").lower() for word in extract_content_words(text)}


def _subtract_neutral_logit(logits: Mapping[str, float], label: str) -> float:
    return logits[label] - logits.get("neutral", 0.0)
