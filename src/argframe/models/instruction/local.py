"""An instruction model that runs in this process."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from argframe.errors import InputError
from argframe.models.batching import pack_indices
from argframe.models.devices import get_token_budget
from argframe.models.instruction.chat_tokenizer import ChatTokenizer
from argframe.models.instruction.interface import Reply, build_reply
from argframe.models.instruction.prompts import Prompt, Request
from argframe.models.instruction.token_tree import ROOT, TokenTree, find_common_prefix
from argframe.models.loading import load_decoding_model
from argframe.models.settings import Precision
from argframe.progress import track_progress

CACHE_VALUES_PER_TOKEN = 49_152
"""The cached keys and values that a group may hold for each token in the budget of a forward pass."""


def compute_group_budget(model: Any) -> int:
    """Return the maximum number of tokens in a group of requests, all of which stay in the cache."""
    config = model.config.get_text_config(decoder=True)
    shared_heads = (
        getattr(config, "num_key_value_heads", config.num_attention_heads) / config.num_attention_heads
    )
    cached_values = 2 * config.num_hidden_layers * config.hidden_size * shared_heads
    return int(get_token_budget(model.dtype) * min(1, CACHE_VALUES_PER_TOKEN / cached_values))


class LocalModel:
    """Keeps the cache of the requests' common prefix between calls, so it is not thread-safe."""

    def __init__(self, directory: Path, precision: Precision) -> None:
        """int8 is replaced by fp32, as its rounding changes most replies, and makes some repetitive."""
        self._directory = directory
        self._chat = ChatTokenizer(directory)
        model: Any = load_decoding_model(
            directory, "fp32" if precision == "int8" else precision, AutoModelForCausalLM
        )
        self._tree = TokenTree(model)
        self._token_budget = compute_group_budget(model)
        self._context_length: int = model.config.get_text_config(decoder=True).max_position_embeddings
        eos_ids = model.generation_config.eos_token_id
        self._eos_ids = {
            self._chat.tokenizer.eos_token_id,
            *(eos_ids if isinstance(eos_ids, list) else [eos_ids]),
        }

    def generate_replies(self, prompt: Prompt, requests: Sequence[Request]) -> list[Reply]:
        """A request that leaves no room for its reply in the context gets the failure `cut`."""
        sequences = [self._chat.encode_messages(prompt.build_messages(request)) for request in requests]
        limits = [min(prompt.max_tokens, self._context_length - len(ids)) for ids in sequences]
        fitting = {index: ids for index, ids in enumerate(sequences) if limits[index] > 0}
        replies: dict[int, Reply] = {}
        for suffixes in self._iter_groups(fitting, limits):
            replies |= self._decode_group(suffixes, limits)
        return [replies.get(index, Reply("", "cut")) for index in range(len(requests))]

    def score_continuations(
        self, prompt: Prompt, requests: Sequence[Request], continuations: Sequence[Sequence[str]]
    ) -> list[list[float]]:
        sequences, targets = {}, []
        for index, (request, texts) in enumerate(zip(requests, continuations, strict=True)):
            messages = prompt.build_messages(request)
            sequences[index] = self._chat.encode_messages(messages)
            targets.append(self._chat.encode_continuations(messages, texts))
            token_count = len(sequences[index]) + max(map(len, targets[index]), default=0)
            if token_count > self._context_length:
                raise InputError(
                    f"Request {index + 1} has {token_count} tokens with its prompt, but the context of the "
                    f"model in {self._directory} is {self._context_length} tokens. "
                    "Shorten the text or the prompt."
                )
        scores: dict[int, list[float]] = {}
        for suffixes in self._iter_groups(sequences, [sum(map(len, ids)) for ids in targets]):
            scores |= self._score_group(suffixes, targets)
        return [scores[index] for index in range(len(requests))]

    def _iter_groups(
        self, sequences: Mapping[int, list[int]], reserved_lengths: Sequence[int]
    ) -> Iterator[dict[int, list[int]]]:
        """Yield groups of sequences without their common prefix, after resetting the tree to that prefix."""
        # The last token stays in the suffix, because its logits are needed.
        prefix = find_common_prefix([ids[:-1] for ids in sequences.values()])
        suffixes = {index: ids[len(prefix) :] for index, ids in sequences.items()}
        lengths = [len(suffixes.get(index, ())) + length for index, length in enumerate(reserved_lengths)]
        for group in track_progress(pack_indices(suffixes, lengths, self._token_budget), "Request groups"):
            self._tree.reset(prefix)
            yield {index: suffixes[index] for index in group}

    def _decode_group(self, suffixes: Mapping[int, list[int]], limits: Sequence[int]) -> dict[int, Reply]:
        """Return the replies that end within their limit."""
        branches = {index: self._tree.extend_branch(ROOT, ids) for index, ids in suffixes.items()}
        outputs: dict[int, list[int]] = {index: [] for index in suffixes}
        replies = {}
        while branches:
            next_ids = self._tree.compute_logits([branch[-1] for branch in branches.values()]).argmax(-1)
            unfinished = {}
            for (index, branch), token_id in zip(branches.items(), next_ids.tolist(), strict=True):
                if token_id in self._eos_ids:
                    replies[index] = build_reply(self._chat.decode_reply(outputs[index]))
                elif len(outputs[index]) + 1 < limits[index]:
                    outputs[index].append(token_id)
                    unfinished[index] = self._tree.extend_branch(branch, [token_id])
            branches = unfinished
        return replies

    def _score_group(
        self, suffixes: Mapping[int, list[int]], targets: Sequence[list[list[int]]]
    ) -> dict[int, list[float]]:
        cache_indices: list[int] = []
        labels: list[int] = []
        for index, suffix in suffixes.items():
            request_branch = self._tree.extend_branch(ROOT, suffix)
            for ids in filter(None, targets[index]):
                cache_indices += self._tree.extend_branch(request_branch, ids[:-1])[-len(ids) :]
                labels += ids
        # A request's last token predicts the first token of all its continuations.
        rows = {cache_index: row for row, cache_index in enumerate(dict.fromkeys(cache_indices))}
        log_probabilities = (
            self._tree.compute_logits(list(rows)).log_softmax(-1) if rows else torch.empty(0, 0)
        )
        values = iter(log_probabilities[[rows[index] for index in cache_indices], labels].tolist())
        return {
            index: [sum((next(values) for _ in ids), 0.0) for ids in targets[index]] for index in suffixes
        }
