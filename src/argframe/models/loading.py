"""Load models and tokenizers from local directories, without network access."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    logging,
    set_seed,
)

from argframe.errors import InputError
from argframe.library_settings import NO_HUB_KERNELS, limit_kernel_caches
from argframe.models import optimizations
from argframe.models.devices import get_compute_dtype, get_device, resolve_precision
from argframe.models.optimizations.cpu_kernels import (
    fuse_gelu,
    multiply_with_onednn,
    pack_bf16_weights,
    pack_decoder_weights,
    unfuse_bf16_attention,
)
from argframe.models.optimizations.cuda_kernels import avoid_cudnn_attention, fuse_rms_norm
from argframe.models.records import UNMERGED_ADAPTER_DIRECTORY
from argframe.models.settings import Precision

Tokenizer = PreTrainedTokenizerBase


def load_tokenizer(directory: Path) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(_require_model_directory(directory))
    return tokenizer


def load_inference_model(
    model_class: Any, directory: Path, precision: Precision, **options: Any
) -> PreTrainedModel:
    """`model_class` is one of the `AutoModel` classes."""
    limit_kernel_caches()
    loaded = _load_model(model_class, directory, get_compute_dtype(precision), options)
    # `requires_grad` stays on: for a sliced input, PyTorch copies a frozen weight per row (gigabytes).
    model: PreTrainedModel = loaded.to(get_device()).eval()
    if _is_optimized_on("cpu") and resolve_precision(precision) == "fp32":
        multiply_with_onednn(model)
    if _is_optimized_on("cpu") and resolve_precision(precision) == "bf16":
        pack_bf16_weights(model)
        unfuse_bf16_attention(model)
    return _quantize_model(model) if precision == "int8" else model


def load_decoding_model(
    directory: Path, precision: Precision, model_class: Any = AutoModelForSeq2SeqLM
) -> PreTrainedModel:
    """Load a generator for incremental decoding."""
    model = load_inference_model(model_class, directory, precision)
    if _is_optimized_on("cpu") and resolve_precision(precision) != "bf16":  # int8 has an fp32 output layer.
        pack_decoder_weights(model)
    return model


def load_training_model(model_class: Any, directory: Path, seed: int, **options: Any) -> PreTrainedModel:
    """Load in fp32. `seed` initialises the weights that `directory` lacks."""
    set_seed(seed % 2**32)
    model: PreTrainedModel = _load_model(model_class, directory, torch.float32, options)
    if model.config.model_type == "deberta":
        # Under autocast, DeBERTa masks bf16 attention scores with the fp32 minimum, which overflows.
        for layer in model.base_model.get_submodule("encoder.layer").children():
            attention = layer.get_submodule("attention.self")
            attention.forward = torch.autocast(get_device().type, enabled=False)(attention.forward)
    return model


def get_context_length(model: PreTrainedModel, tokenizer: Tokenizer) -> int:
    """Return the maximum input length in tokens. Some tokenizers, such as DeBERTa's, state no limit."""
    return int(min(tokenizer.model_max_length, getattr(model.config, "max_position_embeddings", 512)))


def _load_model(model_class: Any, directory: Path, dtype: torch.dtype, options: dict[str, Any]) -> Any:
    adapter = directory / UNMERGED_ADAPTER_DIRECTORY
    try:
        # transformers would report the head as untrained, but the adapter holds it.
        with _hide_load_report() if adapter.is_dir() else nullcontext():
            model = _read_weights(model_class, _require_model_directory(directory), dtype, options)
    except (ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"The model in {directory} does not load as {model_class.__name__}: {cause}"
        ) from error
    if adapter.is_dir():
        from argframe.models.adapters import merge_saved_adapter  # Importing peft takes a second.

        model = merge_saved_adapter(model, adapter)
    if optimizations.is_enabled():
        fuse_gelu(model)
    if _is_optimized_on("cuda"):
        avoid_cudnn_attention()
        fuse_rms_norm(model)
    return model


def _read_weights(model_class: Any, directory: Path, dtype: torch.dtype, options: dict[str, Any]) -> Any:
    stored_dtype = AutoConfig.from_pretrained(directory).dtype
    if (stored_dtype, dtype) != (torch.bfloat16, torch.float32):
        return model_class.from_pretrained(directory, dtype=dtype, **NO_HUB_KERNELS, **options)
    # Widening while loading keeps the whole file resident too, which raises the peak memory by half.
    model = model_class.from_pretrained(
        directory, dtype=stored_dtype, disable_mmap=True, **NO_HUB_KERNELS, **options
    )
    return model.to(dtype)


@contextmanager
def _hide_load_report() -> Iterator[None]:
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)


def _is_optimized_on(device_type: str) -> bool:
    return optimizations.is_enabled() and get_device().type == device_type


def _quantize_model(model: PreTrainedModel) -> PreTrainedModel:
    if model.device.type != "cpu":
        raise InputError("int8 runs only on a CPU. On a GPU, set inference_precision to bf16.")
    # The output layer stays in fp32: quantizing it alone raises T5's loss by 0.2.
    layers = {
        name: torch.ao.quantization.per_channel_dynamic_qconfig
        for name, module in model.named_modules()
        if isinstance(module, torch.nn.Linear) and module is not model.get_output_embeddings()
    }
    with warnings.catch_warnings(action="ignore"):  # The suggested replacement is not part of torch.
        torch.ao.quantization.quantize_dynamic(model, layers, inplace=True)
    return model


def _require_model_directory(directory: Path) -> Path:
    if not (directory / "config.json").is_file():
        raise InputError(
            f"{directory} holds no model: config.json is missing, or links to a cache that was cleared. "
            "Run the workflow again, which restores it."
        )
    return directory
