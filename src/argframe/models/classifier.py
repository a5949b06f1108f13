"""Predictions of a sequence classifier or regressor."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from torch import Tensor
from transformers import AutoModelForSequenceClassification

from argframe.models.batching import Batch, Encoded, map_batches_in_threads
from argframe.models.loading import Tokenizer, get_context_length, load_inference_model, load_tokenizer
from argframe.models.settings import Precision

Texts = str | tuple[str, str]


def encode_texts(tokenizer: Tokenizer, texts: Texts, max_tokens: int | None) -> Encoded:
    """Encode a text or a pair of texts. Beyond `max_tokens`, the end of the longer text is truncated."""
    encoding = tokenizer(
        [texts],
        truncation=max_tokens is not None,
        max_length=max_tokens,
        split_special_tokens=True,
        return_attention_mask=False,
        verbose=False,
    )
    return {name: values[0] for name, values in encoding.items()}


class Classifier:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._tokenizer = load_tokenizer(directory)
        self._model = load_inference_model(AutoModelForSequenceClassification, directory, precision)
        self._model.config.use_cache = False  # Otherwise BART stores every layer's keys and values.
        self._context_length = get_context_length(self._model, self._tokenizer)
        names = cast(dict[int, str], self._model.config.id2label)
        self.labels: list[str] = [names[index].lower() for index in range(len(names))]
        """In the order of the model's outputs, which differs between NLI models."""

    def fits_context(self, texts: Texts) -> bool:
        """Whether `texts` fits the model's context without truncation."""
        return len(encode_texts(self._tokenizer, texts, None)["input_ids"]) <= self._context_length

    def compute_logits(self, inputs: Sequence[Texts]) -> list[dict[str, float]]:
        return [self._key_by_label(row) for row in self._compute_logit_rows(inputs)]

    def compute_probabilities(self, inputs: Sequence[Texts]) -> list[dict[str, float]]:
        return [self._key_by_label(row.softmax(-1)) for row in self._compute_logit_rows(inputs)]

    def predict_labels(self, inputs: Sequence[Texts]) -> list[str]:
        return [self.labels[int(row.argmax())] for row in self._compute_logit_rows(inputs)]

    def predict_values(self, inputs: Sequence[Texts]) -> list[float]:
        """Return a regressor's outputs."""
        return [float(row) for row in self._compute_logit_rows(inputs)]

    def _compute_logit_rows(self, inputs: Sequence[Texts]) -> list[Tensor]:
        distinct = list(dict.fromkeys(inputs))
        encoded = [encode_texts(self._tokenizer, texts, self._context_length) for texts in distinct]
        rows = map_batches_in_threads(self._compute_batch_logits, encoded, self._tokenizer.pad_token_id)
        by_input = dict(zip(distinct, rows, strict=True))
        return [by_input[texts] for texts in inputs]

    def _compute_batch_logits(self, batch: Batch) -> Tensor:
        logits: Tensor = self._model(**batch).logits
        return logits.float().cpu()

    def _key_by_label(self, row: Tensor) -> dict[str, float]:
        return dict(zip(self.labels, row.tolist(), strict=True))
