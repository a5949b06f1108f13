"""Tree attention: many sequences in one row of a key-value cache, which holds their shared prefix once."""

from collections.abc import Sequence
from itertools import batched, takewhile
from typing import Any

import torch
from torch import Tensor
from transformers.cache_utils import Cache, DynamicLayer, get_layer_types_and_kwargs

from argframe.errors import InputError
from argframe.models import optimizations
from argframe.models.devices import get_token_budget
from argframe.models.optimizations.preallocated_cache import PreallocatedLayer

Branch = tuple[int, ...]
"""The cache indices of a sequence's tokens after the prefix."""

ROOT: Branch = ()
FULL_ATTENTION, SLIDING_ATTENTION = "full_attention", "sliding_attention"


def find_common_prefix(sequences: Sequence[Sequence[int]]) -> list[int]:
    columns = zip(*sequences, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


class TokenTree:
    """Each token attends to the prefix and its own branch, and has its position in that sequence."""

    def __init__(self, model: Any) -> None:
        config = model.config.get_text_config(decoder=True)
        self._layer_types = set(get_layer_types_and_kwargs(config)[0])
        if not model.is_backend_compatible() or self._layer_types - {FULL_ATTENTION, SLIDING_ATTENTION}:
            raise InputError(
                f"The model in {model.name_or_path} ({config.model_type}) does not support custom attention "
                "masks in every layer. Run it on an OpenAI-compatible server, and give that base URL."
            )
        self._model = model
        self._window: int = config.sliding_window if SLIDING_ATTENTION in self._layer_types else 0
        # Sliding layers also keep all tokens. The mask applies their window.
        layer_class = PreallocatedLayer if optimizations.is_enabled() else DynamicLayer
        self._cache: Any = Cache(layer_class_to_replicate=layer_class)
        self._prefix: list[int] = []
        self._positions: list[int] = []
        self._pending_ids: list[int] = []
        self._pending_segments: list[tuple[Branch, range]] = []

    def reset(self, prefix: list[int]) -> None:
        """Remove all branches, and compute the part of `prefix` that is not cached."""
        self._prefix = find_common_prefix([self._prefix, prefix])
        for layer in self._cache.layers:
            # After an exception in a forward pass, the layers differ in length.
            layer.crop(len(self._prefix) - layer.get_seq_length())
        self._positions = list(range(len(self._prefix)))
        self._pending_ids, self._pending_segments = [], []
        for chunk in batched(prefix[len(self._prefix) :], get_token_budget()):
            self.compute_logits([self.extend_branch(ROOT, chunk)[-1]])
            self._prefix += chunk

    def extend_branch(self, parent: Branch, ids: Sequence[int]) -> Branch:
        """Queue `ids` for the next forward pass, and return the branch of `parent` followed by them."""
        indices = range(len(self._positions), len(self._positions) + len(ids))
        first_position = len(self._prefix) + len(parent)
        self._positions += range(first_position, first_position + len(ids))
        self._pending_ids += ids
        self._pending_segments.append((parent, indices))
        return (*parent, *indices)

    @torch.inference_mode()
    def compute_logits(self, indices: Sequence[int]) -> Tensor:
        """Run the queued tokens, and return the next-token logits for those at the cache `indices`."""
        device, start = self._model.device, len(self._positions) - len(self._pending_ids)
        positions = torch.tensor(self._positions, device=device)
        logits: Tensor = self._model(
            input_ids=torch.tensor([self._pending_ids], device=device),
            position_ids=positions[None, start:],
            attention_mask=self._build_masks(positions, start),
            cache=self._cache,
            use_cache=True,
            logits_to_keep=torch.tensor(indices, device=device) - start,
        ).logits
        self._pending_ids, self._pending_segments = [], []
        return logits[0].float()

    def _build_masks(self, positions: Tensor, start: int) -> Tensor | dict[str, Tensor]:
        """Return an additive 4D mask, or one per layer type if the model has several."""
        is_visible = torch.zeros(len(positions) - start, len(positions), dtype=torch.bool)
        is_visible[:, : len(self._prefix)] = True
        for parent, indices in self._pending_segments:
            rows = is_visible[indices.start - start : indices.stop - start]
            rows[:, list(parent)] = True
            rows[:, indices.start : indices.stop] = True
        is_visible = is_visible.to(positions.device).tril(start)

        masks = {}
        for layer_type in self._layer_types:
            is_masked = ~is_visible
            if layer_type == SLIDING_ATTENTION:
                is_masked |= positions <= positions[start:, None] - self._window
            mask = torch.zeros_like(is_masked, dtype=self._model.dtype)
            masks[layer_type] = mask.masked_fill_(is_masked, torch.finfo(mask.dtype).min)[None, None]
        return masks if len(masks) > 1 else masks.popitem()[1]
