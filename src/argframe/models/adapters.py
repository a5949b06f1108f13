"""Low-rank adapters (LoRA, Hu et al. 2022): add them for a training, and merge them for inference."""

import re
import warnings
from pathlib import Path
from typing import Any

from peft import LoraConfig, PeftModel, get_peft_model
from torch import nn
from transformers import PreTrainedModel
from transformers.pytorch_utils import Conv1D

from argframe.errors import InputError
from argframe.models.settings import LoraSettings

LAYER_INDEX = re.compile(r"\.(\d+)\.")


def add_adapter(model: PreTrainedModel, settings: LoraSettings) -> PeftModel:
    """Modify `model` in place. A classifier's head stays trainable, and is saved with the adapter."""

    def is_in_seq2seq_decoder(name: str) -> bool:
        return model.config.is_encoder_decoder and "decoder" in name.split(".")

    dense_layers = {
        name: module
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear | Conv1D)
        and (index := LAYER_INDEX.search(name))
        and (int(index[1]) >= settings.frozen_layers or is_in_seq2seq_decoder(name))
    }
    if not dense_layers:
        raise InputError(f"lora.frozen_layers is {settings.frozen_layers}, which leaves no layer to train.")
    config = LoraConfig(
        r=settings.rank,
        lora_alpha=settings.alpha,
        # A pattern, because peft saves a list of names in an order that differs between processes.
        target_modules="|".join(map(re.escape, dense_layers)),
        modules_to_save=[name for name in ("classifier", "classification_head") if hasattr(model, name)],
        fan_in_fan_out=any(isinstance(layer, Conv1D) for layer in dense_layers.values()),
    )
    adapted: Any = get_peft_model(model, config)
    config.base_model_name_or_path = ""  # Otherwise peft saves the local path.
    return adapted  # type: ignore[no-any-return]


def save_and_merge_adapter(adapted: PeftModel, directory: Path) -> None:
    """Save the adapter alone to `directory`, then add it to the weights of the adapted model."""
    adapted.save_pretrained(str(directory), save_embedding_layers=False)
    (directory / "README.md").unlink()  # peft's template, with every field empty.
    _merge_adapter(adapted)


def merge_saved_adapter(model: PreTrainedModel, directory: Path) -> PreTrainedModel:
    return _merge_adapter(PeftModel.from_pretrained(model, directory)).requires_grad_()


def _merge_adapter(adapted: PeftModel) -> PreTrainedModel:
    with warnings.catch_warnings():
        # transformers declares every T5's embeddings as tied, though flan-t5's never were.
        warnings.filterwarnings("ignore", "Input and output embeddings are no longer tied")
        merged: PreTrainedModel = adapted.merge_and_unload()
    return merged
