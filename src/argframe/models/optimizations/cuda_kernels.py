"""Replace a model's operations with equivalent kernels that are faster on a GPU."""

from functools import partial
from typing import Any

import torch
from torch import nn


def avoid_cudnn_attention() -> None:
    """Applies to the whole process. cuDNN builds a plan for each batch shape, which can take a second."""
    torch.backends.cuda.enable_cudnn_sdp(False)


def fuse_rms_norm(model: nn.Module) -> None:
    """transformers computes T5's layer norm in six kernels."""
    # Imported lazily, to keep start-up on a CPU fast.
    from transformers.models.t5.modeling_t5 import T5LayerNorm

    norms: list[Any] = [module for module in model.modules() if isinstance(module, T5LayerNorm)]
    for norm in norms:
        norm.forward = partial(
            nn.functional.rms_norm,
            normalized_shape=norm.weight.shape,
            weight=norm.weight,
            eps=norm.variance_epsilon,
        )
