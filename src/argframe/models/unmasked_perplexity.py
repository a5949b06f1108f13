"""The perplexity of a masked language model on an unmasked text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForMaskedLM

from argframe.models.batching import Batch, map_batches
from argframe.models.classifier import encode_texts
from argframe.models.loading import get_context_length, load_inference_model, load_tokenizer
from argframe.models.losses import compute_logits_at
from argframe.models.settings import Precision


class UnmaskedPerplexity:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._tokenizer = load_tokenizer(directory)
        self._model = load_inference_model(AutoModelForMaskedLM, directory, precision)

    def __call__(self, texts: Sequence[str]) -> list[float]:
        """Return exp of the mean loss over each text's non-special tokens, or 1 if it has none."""
        limit = get_context_length(self._model, self._tokenizer)
        encoded = [encode_texts(self._tokenizer, text, limit) for text in texts]
        return map_batches(self._compute_batch_perplexities, encoded, self._tokenizer.pad_token_id)

    def _compute_batch_perplexities(self, batch: Batch) -> Iterator[float]:
        ids = batch["input_ids"]
        positions = torch.arange(ids.shape[1], device=ids.device)
        is_text = (positions > 0) & (positions < batch["attention_mask"].sum(-1, keepdim=True) - 1)
        losses = cross_entropy(
            compute_logits_at(self._model, is_text, **batch), ids[is_text], reduction="none"
        )
        for row in losses.split(is_text.sum(-1).tolist()):
            yield float((row.sum() / max(1, len(row))).exp())
