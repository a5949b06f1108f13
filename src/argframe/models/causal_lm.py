"""Causal language models: token losses, perplexities and continuations."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM

from argframe.models.batching import IGNORED, Batch, map_batches
from argframe.models.loading import get_context_length, load_inference_model, load_tokenizer
from argframe.models.losses import compute_logits_at
from argframe.models.settings import Precision
from argframe.models.tokens import encode_text


def compute_next_token_losses(model: nn.Module, batch: Batch) -> Tensor:
    """Return the loss at each labelled position. A position's label is the next token."""
    is_labelled = batch["labels"] != IGNORED
    inputs = {name: batch[name] for name in ("input_ids", "attention_mask")}
    logits = compute_logits_at(model, is_labelled, **inputs, use_cache=False)
    return cross_entropy(logits, batch["labels"][is_labelled], reduction="none")


class CausalModel:
    def __init__(self, directory: Path, precision: Precision) -> None:
        self.tokenizer = load_tokenizer(directory)
        self._model: Any = load_inference_model(AutoModelForCausalLM, directory, precision)
        self.context_length = get_context_length(self._model, self.tokenizer)

    @classmethod
    def load_for_perplexities(cls, directory: Path) -> Self:
        """Always load in fp32: GPT-2's logits are so large that bf16 changes a perplexity by up to 10 %."""
        return cls(directory, "fp32")

    def fits_context(self, text: str) -> bool:
        return len(encode_text(self.tokenizer, text)) <= self.context_length

    def compute_perplexities(self, texts: Sequence[str]) -> list[float]:
        """Return exp of the mean loss over each text's tokens, or infinity for a text without tokens."""
        start_id = self.tokenizer.eos_token_id
        tokens = {text: ids for text in texts if (ids := encode_text(self.tokenizer, text))}
        encoded = [{"input_ids": [start_id, *ids[:-1]], "labels": ids} for ids in tokens.values()]
        by_text = dict(
            zip(tokens, map_batches(self._compute_batch_perplexities, encoded, start_id), strict=True)
        )
        return [by_text.get(text, math.inf) for text in texts]

    def generate_continuations(
        self, prompts: Sequence[list[int]], beams: int, max_tokens: int
    ) -> list[list[int]]:
        """Return the best beam search hypothesis for each prompt, including its EOS token if it has one."""
        eos_id = self.tokenizer.eos_token_id

        def search_batch(batch: Batch) -> Iterator[list[int]]:
            inputs = {name: values.flip(-1) for name, values in batch.items()}
            outputs = self._model.generate(
                **inputs,
                num_beams=beams,
                do_sample=False,
                early_stopping=True,
                max_new_tokens=max_tokens,
                pad_token_id=eos_id,
            )
            for tokens in outputs[:, batch["input_ids"].shape[1] :].tolist():
                yield tokens[: tokens.index(eos_id) + 1] if eos_id in tokens else tokens

        # Reversing a prompt before and after right padding gives left padding.
        return map_batches(search_batch, [{"input_ids": prompt[::-1]} for prompt in prompts], eos_id)

    def _compute_batch_perplexities(self, batch: Batch) -> Iterator[float]:
        for losses in compute_next_token_losses(self._model, batch).split(
            batch["attention_mask"].sum(-1).tolist()
        ):
            yield float(losses.mean().exp())
