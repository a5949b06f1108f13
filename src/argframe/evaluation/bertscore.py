"""BERTScore without idf weights (Zhang et al. 2020).

The bert-score package supplies the baselines. It cannot do the scoring: it crashes on an empty text and on
the paper's DeBERTa tokenizers, and transformers 5 ignores the `add_prefix_space` argument with which its
baselines and the paper's scores were computed.
"""

import csv
from collections.abc import Iterable, Sequence
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from safetensors.torch import load_file, save_file
from torch import Tensor

from argframe.errors import InputError
from argframe.evaluation.settings import BertScoreSettings
from argframe.models.settings import Precision
from argframe.models.token_states import TokenEncoder


class Match(NamedTuple):
    precision: float
    recall: float
    f1: float


NO_MATCH = Match(0.0, 0.0, 0.0)
KEY_PREFIX = "text:"
"""Prevents a text from colliding with the safetensors header key `__metadata__`."""


def match_tokens_greedily(candidate: Tensor, reference: Tensor) -> Match:
    """Average each token's highest cosine in the other text. Special tokens serve only as match targets."""
    cosines = candidate @ reference.T
    precision = float(cosines[1:-1].amax(1).mean())
    recall = float(cosines[:, 1:-1].amax(0).mean())
    return Match(precision, recall, 2 * precision * recall / (precision + recall))


class BertScorer:
    def __init__(
        self,
        model_directory: Path,
        settings: BertScoreSettings,
        precision: Precision,
        *,
        prefix_space: bool = True,
    ) -> None:
        """`prefix_space=False` gives the nonstandard scores that `Weights` of version 1 were fitted on."""
        self._baseline = _read_baseline(settings.baseline, settings.layer) if settings.baseline else NO_MATCH
        self._encoder = TokenEncoder(model_directory, settings.layer, precision)
        self._prefix = " " if prefix_space and self._encoder.is_space_sensitive else ""
        self._stored: dict[str, Tensor] = {}

    def save_vectors(self, texts: Iterable[str], path: Path) -> None:
        """Save the texts' vectors for `load_vectors`.

        A key is the tokenizer's exact input, so vectors with and without the prefix space are never mixed.
        """
        states = self._encode_new_texts(map(self._prepare_text, texts))
        vectors = {KEY_PREFIX + text: tensor.clone() for text, tensor in states.items()}
        save_file(vectors, path, {"version": "1"})

    def load_vectors(self, path: Path) -> None:
        """Load the output of `save_vectors` for the same model and layer, so as not to encode it again."""
        self._stored |= {key.removeprefix(KEY_PREFIX): tensor for key, tensor in load_file(path).items()}

    def score_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[Match]:
        """Score (candidate, reference) pairs, encoding each text once. An empty text scores 0."""
        prepared = [tuple(map(self._prepare_text, pair)) for pair in pairs]
        states = self._stored | self._encode_new_texts(text for pair in prepared for text in pair)
        return [
            self._compute_rescaled_match(states[candidate], states[reference])
            for candidate, reference in prepared
        ]

    def _prepare_text(self, text: str) -> str:
        stripped = text.strip()
        return self._prefix + stripped if stripped else ""

    def _encode_new_texts(self, texts: Iterable[str]) -> dict[str, Tensor]:
        new_texts = [text for text in dict.fromkeys(texts) if text not in self._stored]
        return dict(zip(new_texts, self._encoder.encode_tokens(new_texts), strict=True))

    def _compute_rescaled_match(self, candidate: Tensor, reference: Tensor) -> Match:
        if min(len(candidate), len(reference)) <= 2:
            return NO_MATCH
        raw = zip(match_tokens_greedily(candidate, reference), self._baseline, strict=True)
        return Match(*((value - baseline) / (1 - baseline) for value, baseline in raw))


def _read_baseline(model: str, layer: int) -> Match:
    path = Path(str(distribution("bert-score").locate_file(f"bert_score/rescale_baseline/en/{model}.tsv")))
    rows = csv.DictReader(path.read_text().splitlines()) if path.is_file() else []
    for row in rows:
        if int(row["LAYER"]) == layer:
            return Match(float(row["P"]), float(row["R"]), float(row["F"]))
    raise InputError(f"bert-score has no baseline for layer {layer} of {model}. Set `baseline: null`.")
