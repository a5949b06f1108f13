"""Score the parts of a text with a binary token classifier."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from torch import Tensor
from transformers import AutoModelForTokenClassification

from argframe.models.batching import Batch, map_batches_in_threads, strip_padding
from argframe.models.loading import Tokenizer, get_context_length, load_inference_model, load_tokenizer
from argframe.models.settings import Precision

type Offsets = tuple[int, int]


class Window(NamedTuple):
    input_ids: list[int]
    offsets: list[Offsets]
    """Each token's range in the text. It is empty for a special token."""


def encode_windows(tokenizer: Tokenizer, text: str, max_tokens: int) -> list[Window]:
    """Split the tokens of `text` into consecutive inputs of at most `max_tokens`."""
    encoding = tokenizer(
        [text],
        truncation=True,
        max_length=max_tokens,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
        split_special_tokens=True,
    )
    return list(map(Window, encoding["input_ids"], encoding["offset_mapping"], strict=True))


class Tagger:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._tokenizer = load_tokenizer(directory)
        self._model = load_inference_model(AutoModelForTokenClassification, directory, precision)
        self._context_length = get_context_length(self._model, self._tokenizer)

    def score_tokens(self, texts: Sequence[str]) -> list[list[tuple[Offsets, float]]]:
        """Return each token's range and its probability of the positive class, for each text."""
        windows = {text: encode_windows(self._tokenizer, text, self._context_length) for text in texts}
        encoded = [{"input_ids": window.input_ids} for group in windows.values() for window in group]
        rows = iter(
            map_batches_in_threads(self._compute_probabilities, encoded, self._tokenizer.pad_token_id)
        )
        scores = {
            text: [
                ((start, end), probability)
                for window in group
                for (start, end), probability in zip(window.offsets, next(rows).tolist(), strict=True)
                if start < end
            ]
            for text, group in windows.items()
        }
        return [scores[text] for text in texts]

    def _compute_probabilities(self, batch: Batch) -> list[Tensor]:
        return strip_padding(self._model(**batch).logits.float().softmax(-1)[..., 1].cpu(), batch)
