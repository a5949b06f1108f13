"""Replace a model's operations with equivalent kernels that are faster on a CPU."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.activations import NewGELUActivation
from transformers.pytorch_utils import Conv1D


def fuse_gelu(model: nn.Module) -> None:
    """transformers computes the GELU of GPT-2 and flan-t5 in eight passes over the widest tensor."""
    for module in model.modules():
        if isinstance(module, NewGELUActivation):
            _replace_forward(module, partial(nn.functional.gelu, approximate="tanh"))


def multiply_with_onednn(model: nn.Module) -> None:
    """Compute the dense layers with `apply_linear`. The model must not be saved afterwards."""
    for module in model.modules():
        if isinstance(module, nn.Linear):
            _replace_forward(module, partial(apply_linear, weight=module.weight, bias=module.bias))
        elif isinstance(module, Conv1D):
            module.weight.data = module.weight.data.T.contiguous().T
            _replace_forward(module, partial(apply_linear, weight=module.weight.T, bias=module.bias))


def pack_bf16_weights(model: nn.Module) -> None:
    """The model must not be trained or saved afterwards."""
    if _has_onednn_bf16():
        _pack_layers(
            model, [name for name, layer in model.named_modules() if isinstance(layer, nn.Linear | Conv1D)]
        )


def pack_decoder_weights(model: PreTrainedModel) -> None:
    """For fp32. A decoding step has so few rows that reordering a weight costs as much as the product."""
    if _has_onednn_fp32():
        _pack_layers(model, _list_decoder_linear_layers(model))


def unfuse_bf16_attention(model: PreTrainedModel) -> None:
    """The fused kernel multiplies with MKL, which on an AMD CPU is slower than eager attention."""
    if _is_onednn_faster():
        model.set_attn_implementation("eager")


def apply_linear(states: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """PyTorch uses MKL for fp32 products, which on an AMD CPU with AVX-512 has half of oneDNN's speed."""
    plain_fp32 = weight.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    if weight.is_mkldnn or (plain_fp32 and not torch.is_grad_enabled() and _is_onednn_faster()):
        return _apply_onednn_linear(states, weight, bias)
    return nn.functional.linear(states, weight, bias)


class _PackedLinear(nn.Module):
    """Stores its weight in oneDNN's layout, which avoids reordering it for every product."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.weight: Tensor = torch.ops.mkldnn._reorder_linear_weight(weight.detach().contiguous())
        self.bias = bias

    def forward(self, states: Tensor) -> Tensor:
        return _apply_onednn_linear(states, self.weight, self.bias)

    def __reduce__(self) -> tuple[type, tuple[Tensor, Tensor | None]]:
        """A packed tensor can be neither pickled nor copied."""
        return type(self), (self.weight.to_dense(), self.bias)


def _list_decoder_linear_layers(model: PreTrainedModel) -> list[str]:
    decoder_modules = set(model.get_decoder().modules())
    # Packing an output layer that is tied to the embeddings copies it: 0.4 GB for SmolLM2-1.7B.
    if model.config.is_encoder_decoder or not getattr(model.config, "tie_word_embeddings", False):
        decoder_modules.add(model.get_output_embeddings())
    return [
        name
        for name, layer in model.named_modules()
        if layer in decoder_modules and isinstance(layer, nn.Linear)
    ]


def _pack_layers(model: nn.Module, layer_names: list[str]) -> None:
    # Layers are looked up by name, so that each unpacked weight is freed before the next is packed.
    for name in layer_names:
        layer: Any = model.get_submodule(name)
        weight = layer.weight.T if isinstance(layer, Conv1D) else layer.weight
        model.set_submodule(name, _PackedLinear(weight, layer.bias))


def _apply_onednn_linear(states: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    if not states.numel():
        return states.new_empty((*states.shape[:-1], len(weight)))
    product: Tensor = torch.ops.mkldnn._linear_pointwise(states, weight, bias, "none", [], "")
    return product


def _replace_forward(module: Any, function: Callable[[Tensor], Tensor]) -> None:
    module.forward = function


@cache
def _is_onednn_faster() -> bool:
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_f")) and "AMD" in capabilities["cpu_name"]


def _has_onednn_fp32() -> bool:
    return bool(torch.backends.mkldnn.is_available() and torch.cpu.get_capabilities().get("avx2"))


def _has_onednn_bf16() -> bool:
    native = torch.backends.mkldnn.is_available() and torch.cpu.get_capabilities().get("avx512_bf16")
    return bool(native and torch.ops.mkldnn._is_mkldnn_bf16_supported())
