"""Training passes as CUDA graphs: Python takes longer to launch their kernels than a GPU to run them."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad
from transformers import PreTrainedModel

from argframe.models.batching import Batch, get_padding_value
from argframe.models.devices import get_device
from argframe.models.optimizations import is_enabled

Backward = Callable[[Batch, Tensor | float], Tensor]
"""Accumulates the gradient of a batch's loss times a weight, and returns that weighted loss."""

# Each batch shape needs a separate graph, so batches are padded to multiples of these.
ROW_MULTIPLE, TOKEN_MULTIPLE = 4, 16
# As classifiers, these never synchronise with the GPU, which is forbidden during graph capture.
ENCODERS = {"bert", "deberta", "roberta"}
ENCODER_DECODERS = {"bart", "t5"}


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    batch: Batch
    loss: Tensor


class Graphs:
    """The recordings of one model's `Backward`, one for each shape of batch."""

    def __init__(self, model: PreTrainedModel, optimizer: torch.optim.Optimizer) -> None:
        self._optimizer = optimizer
        self._context_length = getattr(model.config, "max_position_embeddings", sys.maxsize)
        self._pad_id = model.config.pad_token_id or 0
        self._weight = torch.zeros((), device=model.device)
        self._memory_pool = torch.cuda.graph_pool_handle()
        self._recordings: dict[tuple[torch.Size, ...], _Recording] = {}
        self._has_updated = False

    def replay_backward(self, backward: Backward, batch: Batch, weight: Tensor | float) -> Tensor:
        batch = pad_to_common_shape(batch, self._context_length, self._pad_id)
        # The first update allocates the gradients and the optimiser state before graphs take any memory.
        # It is padded too, so that its dropout is the same whether or not a training resumes at it.
        if not self._has_updated:
            return backward(batch, weight)
        shapes = tuple(values.shape for values in batch.values())
        if shapes not in self._recordings:
            self._recordings[shapes] = self._record_graph(backward, batch)
        recording = self._recordings[shapes]
        for name, values in batch.items():
            recording.batch[name].copy_(values)
        self._weight.fill_(weight)
        recording.graph.replay()
        return recording.loss.clone()

    def zero_grad(self) -> None:
        """Call after each update. It zeroes in place, as a recorded graph writes to fixed addresses."""
        self._optimizer.zero_grad(set_to_none=False)
        self._has_updated = True

    def _record_graph(self, backward: Backward, batch: Batch) -> _Recording:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, self._memory_pool):
            return _Recording(graph, batch, backward(batch, self._weight))


def can_record(model: Any, as_classifier: bool = False) -> bool:
    """Whether `model` is a supported encoder-decoder (with `as_classifier`, encoder) on a single GPU."""
    if not is_enabled() or get_device().type != "cuda" or not isinstance(model, PreTrainedModel):
        return False
    config = model.config
    drops_layers = any(getattr(config, f"{stack}_layerdrop", 0) for stack in ("encoder", "decoder"))
    if drops_layers or model.is_activation_checkpointing:
        return False
    if as_classifier:
        return config.model_type in ENCODERS
    return config.model_type in ENCODER_DECODERS and config.is_encoder_decoder


def pad_to_common_shape(batch: Batch, context_length: int, pad_id: int = 0) -> Batch:
    """Return a copy of `batch` with unlabelled padding rows and columns, up to `context_length` columns."""

    def pad_values(values: Tensor, padding_value: int) -> Tensor:
        width = values.shape[-1]
        columns = [0, min(-width % TOKEN_MULTIPLE, max(0, context_length - width))] if values.ndim > 1 else []
        return pad(values, [*columns, 0, -len(values) % ROW_MULTIPLE], value=padding_value)

    padded = {name: pad_values(values, get_padding_value(name, pad_id)) for name, values in batch.items()}
    # Attention over a fully masked row is undefined.
    padded["attention_mask"][:, 0] = 1
    return padded


def is_recording() -> bool:
    """During graph capture, no tensor's shape may depend on tensor values."""
    return torch.cuda.is_available() and torch.cuda.is_current_stream_capturing()
