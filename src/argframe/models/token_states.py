"""Contextual token vectors from one layer of an encoder."""

from collections.abc import Sequence
from pathlib import Path

from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoConfig, AutoModel, DebertaTokenizer, GPT2Tokenizer, RobertaTokenizer

from argframe.errors import InputError
from argframe.models.batching import Batch, map_batches, strip_padding
from argframe.models.classifier import encode_texts
from argframe.models.loading import get_context_length, load_inference_model, load_tokenizer
from argframe.models.settings import Precision


class TokenEncoder:
    def __init__(self, directory: Path, layer: int, precision: Precision) -> None:
        self._tokenizer = load_tokenizer(directory)
        layer_count = AutoConfig.from_pretrained(directory).num_hidden_layers
        if layer > layer_count:
            raise InputError(
                f"The model in {directory} has {layer_count} layers, so `layer` cannot be {layer}."
            )
        self._model = load_inference_model(AutoModel, directory, precision, num_hidden_layers=layer)

    @property
    def is_space_sensitive(self) -> bool:
        """Whether the tokenizer is GPT-2's byte-level BPE, whose tokens include a word's leading space."""
        return isinstance(self._tokenizer, (GPT2Tokenizer, RobertaTokenizer, DebertaTokenizer))

    def encode_tokens(self, texts: Sequence[str]) -> list[Tensor]:
        """Return the unit vectors of each text's tokens, including the first and last special tokens."""
        limit = get_context_length(self._model, self._tokenizer)
        encoded = [encode_texts(self._tokenizer, text, limit) for text in texts]
        return map_batches(self._compute_states, encoded, self._tokenizer.pad_token_id)

    def _compute_states(self, batch: Batch) -> list[Tensor]:
        states = normalize(self._model(**batch).last_hidden_state.float(), dim=-1).cpu()
        return strip_padding(states, batch)
