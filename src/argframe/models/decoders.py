"""Shared by beam search and sampling: incremental decoding, and repetition constraints."""

import math
from collections.abc import Callable
from typing import Any, Protocol

import torch
from torch import Tensor
from transformers import PreTrainedModel

from argframe.models import optimizations
from argframe.models.batching import Batch
from argframe.models.devices import get_token_budget
from argframe.models.optimizations.t5_decoder import T5Decoder

Adjustment = Callable[[Tensor, Tensor], Tensor]
"""Maps raw logits (inputs × hypotheses × vocabulary), and those inputs' batch rows, to new logits."""

CACHE_BUDGET_FACTOR = 8
"""How many cached prompt tokens a batch may hold for each token in the budget of a forward pass."""


class Decoder(Protocol):
    """An incremental decoder. It starts with one hypothesis for each input."""

    start_tokens: Tensor
    """Each input's token for the first call of `compute_next_logits`."""

    def compute_next_logits(self, tokens: Tensor) -> Tensor:
        """Append one of `tokens` to each hypothesis, and return fp32 logits (hypotheses × vocabulary)."""

    def select_hypotheses(self, parents: Tensor) -> None:
        """Keep the hypotheses at the indices `parents`, which may repeat but must be ordered by input."""


def add_encoder_states(model: PreTrainedModel, batch: Batch) -> Batch:
    """Return `batch` with the encoder states as `encoded`, so that searches share one encoder pass.

    For a decoder-only model, `batch` is returned unchanged.
    """
    if "encoded" in batch or not model.config.is_encoder_decoder:
        return batch
    encoder: Any = model.get_encoder()
    encoded = encoder(input_ids=batch["input_ids"], attention_mask=batch["attention_mask"])[0]
    return batch | {"encoded": encoded}


def get_decoding_budget(model: PreTrainedModel, hypothesis_count: int) -> int:
    """Return the maximum number of input tokens in a batch with `hypothesis_count` hypotheses per input."""
    budget = get_token_budget()
    if model.config.is_encoder_decoder:
        return budget
    # `CausalDecoder` caches the prompt once per hypothesis.
    return min(budget, math.ceil(budget * CACHE_BUDGET_FACTOR / hypothesis_count))


def start_decoder(model: PreTrainedModel, batch: Batch) -> Decoder:
    if not model.config.is_encoder_decoder:
        return CausalDecoder(model, batch["input_ids"], batch["attention_mask"])
    decoder_class = (
        T5Decoder if model.config.model_type == "t5" and optimizations.is_enabled() else GenericDecoder
    )
    return decoder_class(model, add_encoder_states(model, batch)["encoded"], batch["attention_mask"])


class GenericDecoder:
    """Decodes with any encoder-decoder's `forward` method and key-value cache."""

    def __init__(self, model: Any, encoded: Tensor, attention_mask: Tensor) -> None:
        self._model, self._encoded, self._mask = model, encoded, attention_mask
        self.start_tokens = attention_mask.new_full((len(encoded),), model.config.decoder_start_token_id)
        self._cache: Any = None

    def compute_next_logits(self, tokens: Tensor) -> Tensor:
        output = self._model(
            encoder_outputs=(self._encoded,),
            attention_mask=self._mask,
            decoder_input_ids=tokens[:, None],
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        logits: Tensor = output.logits[:, 0].float()
        return logits

    def select_hypotheses(self, parents: Tensor) -> None:
        if parents.tolist() != list(range(len(self._mask))):
            self._encoded, self._mask = self._encoded[parents], self._mask[parents]
            self._cache.reorder_cache(parents)


class CausalDecoder:
    """Continues right-padded prompts with a decoder-only model. A prompt's last token is its start token."""

    def __init__(self, model: Any, input_ids: Tensor, attention_mask: Tensor) -> None:
        # A stable sort of the mask moves the padding to the left.
        mask, order = attention_mask.sort(stable=True)
        prompts = input_ids.gather(1, order)
        self._model, self._mask = model, mask[:, :-1]
        self._uncached_ids, self.start_tokens = prompts[:, :-1], prompts[:, -1]
        self._cache: Any = None

    def compute_next_logits(self, tokens: Tensor) -> Tensor:
        input_ids = torch.column_stack([self._uncached_ids, tokens])
        self._mask = torch.column_stack([self._mask, torch.ones_like(tokens)])
        positions = (self._mask.cumsum(-1) - 1).clamp(min=0)
        output = self._model(
            input_ids=input_ids,
            attention_mask=self._mask,
            position_ids=positions[:, -input_ids.shape[1] :],
            cache=self._cache,
            use_cache=True,
            logits_to_keep=1,
        )
        self._cache, self._uncached_ids = output.cache, input_ids[:, :0]
        logits: Tensor = output.logits[:, -1].float()
        return logits

    def select_hypotheses(self, parents: Tensor) -> None:
        if parents.tolist() != list(range(len(self._mask))):
            self._uncached_ids, self._mask = self._uncached_ids[parents], self._mask[parents]
            self._cache.reorder_cache(parents)


def penalise_repeats(log_probs: Tensor, history: Tensor, penalty: float) -> None:
    """Multiply the log-probability of each token in `history` (… × length) by `penalty`."""
    log_probs.scatter_(-1, history, log_probs.gather(-1, history) * penalty)


def ban_repeated_ngrams(scores: Tensor, history: Tensor, size: int) -> None:
    """Mask each token that would repeat an n-gram of length `size` in `history` (… × length)."""
    length = history.shape[-1]
    if not 0 < size <= length:
        return
    ngrams = history.unfold(-1, size, 1)
    repeats = (ngrams[..., :-1] == history[..., None, length - size + 1 :]).all(-1)
    scores.scatter_add_(-1, ngrams[..., -1], torch.where(repeats, -torch.inf, 0.0))
