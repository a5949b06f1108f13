"""Predict the missing word of a text with a masked language model."""

from collections.abc import Sequence
from pathlib import Path

from torch.nn.functional import one_hot
from transformers import AutoModelForMaskedLM

from argframe.errors import InputError
from argframe.models.batching import Batch, Encoded, map_batches
from argframe.models.loading import get_context_length, load_inference_model, load_tokenizer
from argframe.models.losses import compute_logits_at
from argframe.models.settings import Precision
from argframe.models.tokens import encode_text

Gap = tuple[str, str]
"""The text before and after one missing word."""

# Reserved for the special tokens, the masks, and a filler that changes the tokenization.
RESERVED_TOKENS = 8


class MaskFiller:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self._tokenizer = load_tokenizer(directory)
        self._model = load_inference_model(AutoModelForMaskedLM, directory, precision)
        self._context_length = get_context_length(self._model, self._tokenizer)
        self._word_cache: dict[tuple[int, bool], str | None] = {}

    def fits_context(self, text: str) -> bool:
        return len(encode_text(self._tokenizer, text)) + RESERVED_TOKENS <= self._context_length

    def fill_gaps(self, gaps: Sequence[Gap], count: int) -> list[list[str]]:
        """Return for each gap the whole words among the `count` likeliest tokens, the likeliest first."""
        encoded = [self._encode_gap(*gap) for gap in gaps]
        ranked = map_batches(
            lambda batch: self._rank_tokens(batch, count), encoded, self._tokenizer.pad_token_id
        )
        words = (
            (self._decode_whole_word(token, before[-1:].isspace()) for token in tokens)
            for (before, _), tokens in zip(gaps, ranked, strict=True)
        )
        return [list(dict.fromkeys(filter(None, row))) for row in words]

    def _encode_gap(self, before: str, after: str) -> Encoded:
        tokenizer = self._tokenizer
        left, right = encode_text(tokenizer, before.rstrip()), encode_text(tokenizer, after)
        ids = [tokenizer.cls_token_id, *left, tokenizer.mask_token_id, *right, tokenizer.sep_token_id]
        if len(ids) > self._context_length:
            raise InputError(
                f"The text that starts {(before or after)[:40]!r} has {len(ids)} tokens, "
                f"but the limit of models.masked_lm is {self._context_length}. Split it into sentences."
            )
        return {"input_ids": ids, "mask_index": 1 + len(left)}

    def _rank_tokens(self, batch: Batch, count: int) -> list[list[int]]:
        inputs = {name: batch[name] for name in ("input_ids", "attention_mask")}
        positions = one_hot(batch["mask_index"], inputs["input_ids"].shape[1]).bool()
        logits = compute_logits_at(self._model, positions, **inputs)
        return logits.topk(min(count, logits.shape[-1])).indices.tolist()

    def _decode_whole_word(self, token: int, after_space: bool) -> str | None:
        if (token, after_space) not in self._word_cache:
            word = str(self._tokenizer.decode([token])).strip()
            is_whole = word.isalpha() and encode_text(self._tokenizer, " " * after_space + word) == [token]
            self._word_cache[token, after_space] = word if is_whole else None
        return self._word_cache[token, after_space]
