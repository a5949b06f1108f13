"""Token losses that apply the output layer only at labelled positions."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from argframe.models.batching import IGNORED, Batch
from argframe.models.optimizations.cuda_graphs import is_recording


def compute_logits_at(model: nn.Module, positions: Tensor, **inputs: Any) -> Tensor:
    """Return fp32 logits with one row per true entry of `positions`. Other positions are not projected."""
    return _compute_selected_logits(model, lambda states: states[positions], **inputs)


def compute_target_logits(model: nn.Module, batch: Batch) -> tuple[Tensor, Tensor]:
    """Return an encoder-decoder's logits and labels at the target positions. No text may be empty."""
    unwrapped: Any = getattr(model, "module", model)
    labels = batch["labels"]
    logits = _compute_selected_logits(
        model,
        lambda states: select_target_positions(states, batch),
        input_ids=batch["input_ids"],
        attention_mask=batch["attention_mask"],
        decoder_input_ids=unwrapped.prepare_decoder_input_ids_from_labels(labels),
        use_cache=False,
    )
    return logits, select_target_positions(labels, batch)


def select_target_positions(values: Tensor, batch: Batch) -> Tensor:
    """Flatten `values` (inputs × positions × …) to one row per label.

    During CUDA graph capture, the rows of padding remain.
    """
    return values.flatten(0, 1) if is_recording() else values[batch["labels"] != IGNORED]


def compute_smoothed_cross_entropy(logits: Tensor, labels: Tensor, strength: Tensor | float) -> Tensor:
    """Each row's cross-entropy with the target (1 − λ) · onehot + λ / |V| (Heinisch et al., Eq. 2).

    It is 0 where the label is `IGNORED`.
    """
    # A CUDA graph cannot copy a scalar to the GPU, but can fill a tensor with it.
    strength_tensor = strength.to(logits) if isinstance(strength, Tensor) else logits.new_full((), strength)
    strengths = strength_tensor.expand(len(labels))
    losses: Tensor = _SmoothedCrossEntropy.apply(logits, labels.clamp(min=0)[:, None], strengths[:, None])
    return losses * (labels != IGNORED)


def _compute_selected_logits(
    model: nn.Module, select_rows: Callable[[Tensor], Tensor], **inputs: Any
) -> Tensor:
    """`select_rows` selects the final hidden states that are passed to the output layer."""
    unwrapped: Any = getattr(model, "module", model)
    head = unwrapped.get_output_embeddings()
    with head.register_forward_pre_hook(lambda _, hidden: select_rows(hidden[0])):
        logits: Tensor = model(**inputs).logits
    return logits.float()


class _SmoothedCrossEntropy(torch.autograd.Function):
    """The gradient is softmax − target. Both passes share one buffer, and neither builds the target."""

    @staticmethod
    def forward(context: Any, logits: Tensor, labels: Tensor, strengths: Tensor) -> Tensor:
        log_probs = logits.log_softmax(-1)
        context.save_for_backward(log_probs, labels, strengths)
        return -log_probs.gather(-1, labels).lerp(log_probs.mean(-1, keepdim=True), strengths).squeeze(-1)

    @staticmethod
    def backward(context: Any, weights: Tensor) -> tuple[Tensor, None, None]:
        log_probs, labels, strengths = context.saved_tensors
        gradient = log_probs.exp_().sub_(strengths / log_probs.shape[-1])
        return gradient.scatter_add_(-1, labels, strengths - 1).mul_(weights[:, None]), None, None
