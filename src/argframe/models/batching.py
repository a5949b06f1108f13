"""Batches of examples of similar length, each padded to its longest example."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import torch
from torch import Tensor

from argframe.models.devices import get_device, get_token_budget
from argframe.models.settings import TrainingSettings

Encoded = Mapping[str, Any]
"""One example: `input_ids`, and any other lists of ids or scalars."""
Batch = dict[str, Tensor]

IGNORED = -100
"""The label of a position that is excluded from the loss."""
POOL_SIZE = 1024
LENGTH_BUCKET_TOKENS = 8
# Each worker thread holds a batch's caches, and all of them contend for the GIL.
MAX_WORKERS = 4


def pack_indices(indices: Iterable[int], lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Group `indices`, longest first. Only a group of one may exceed `budget` tokens with its padding."""
    groups: list[list[int]] = []
    for index in sorted(indices, key=lambda index: -lengths[index]):
        if groups and (len(groups[-1]) + 1) * lengths[groups[-1][0]] <= budget:
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def pack_pairs(source_lengths: Sequence[int], target_lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Like `pack_indices`, but order sources of similar length by target length, for less padding."""
    by_target = sorted(range(len(target_lengths)), key=lambda index: -target_lengths[index])
    max_length = max(source_lengths, default=0)
    return pack_indices(
        by_target,
        [length + (max_length - length) % LENGTH_BUCKET_TOKENS for length in source_lengths],
        budget,
    )


def plan_epoch_batches(lengths: Sequence[int], settings: TrainingSettings, seed: int) -> list[list[int]]:
    """Return one epoch's batches: shuffle, sort by length within pools, split, and shuffle the batches."""
    generator = random.Random(seed)
    order = generator.sample(range(len(lengths)), len(lengths))
    size = settings.batch_size
    by_tokens = settings.batch_unit == "tokens"
    pool_size = POOL_SIZE if by_tokens else size * max(1, POOL_SIZE // size)
    batches: list[list[int]] = []
    for start in range(0, len(order), pool_size):
        pool = sorted(order[start : start + pool_size], key=lengths.__getitem__)
        if by_tokens:
            batches += pack_indices(pool, lengths, size)
        else:
            batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    generator.shuffle(batches)
    return batches


def collate_examples(examples: Sequence[Encoded], pad_id: int) -> Batch:
    columns = {name: [example[name] for example in examples] for name in examples[0]}
    columns["attention_mask"] = [[1] * len(ids) for ids in columns["input_ids"]]
    return {name: _pad_to_tensor(column, get_padding_value(name, pad_id)) for name, column in columns.items()}


def get_padding_value(column: str, pad_id: int) -> int:
    """`pad_id` must be the model's: RoBERTa assigns a position to every other token, even if masked."""
    return {"input_ids": pad_id, "labels": IGNORED}.get(column, 0)


def strip_padding(states: Tensor, batch: Batch) -> list[Tensor]:
    """Split `states` (inputs × positions × …) into one tensor per input, without its padding."""
    lengths = batch["attention_mask"].sum(-1).tolist()
    return [row[:length] for row, length in zip(states, lengths, strict=True)]


def map_batches[T](
    compute: Callable[[Batch], Iterable[T]],
    examples: Sequence[Encoded],
    pad_id: int,
    budget: int | None = None,
) -> list[T]:
    """Apply `compute`, which returns one result per row, to `examples`. Results are in input order."""
    lengths = [len(example["input_ids"]) for example in examples]
    results: dict[int, T] = {}
    pending = pack_indices(range(len(examples)), lengths, budget or get_token_budget())[::-1]
    with torch.inference_mode():
        while pending:
            group = pending.pop()
            try:
                batch = collate_examples([examples[index] for index in group], pad_id)
                results.update(zip(group, compute(batch), strict=True))
            except torch.OutOfMemoryError:
                if len(group) == 1:
                    raise
                pending += [group[len(group) // 2 :], group[: len(group) // 2]]
    return [results[index] for index in range(len(examples))]


def map_batches_in_threads[T](
    compute: Callable[[Batch], Iterable[T]],
    examples: Sequence[Encoded],
    pad_id: int,
    budget: int | None = None,
) -> list[T]:
    """Like `map_batches`, but in parallel on a CPU. `compute` must not modify shared state.

    One thread for each batch is faster than all threads in each operation.
    """
    thread_count, budget = torch.get_num_threads(), budget or get_token_budget()
    groups = pack_indices(range(len(examples)), [len(example["input_ids"]) for example in examples], budget)
    # A search takes longest on the group with the most rows, which must not start last.
    groups.sort(key=len, reverse=True)
    worker_count = min(thread_count, len(groups), MAX_WORKERS)
    if worker_count < 2 or get_device().type != "cpu":
        return map_batches(compute, examples, pad_id, budget)

    def compute_group(group: list[int]) -> list[T]:
        return map_batches(compute, [examples[index] for index in group], pad_id, budget)

    try:
        with ThreadPoolExecutor(
            worker_count, initializer=lambda: torch.set_num_threads(thread_count // worker_count)
        ) as pool:
            results = dict(zip(chain(*groups), chain(*pool.map(compute_group, groups)), strict=True))
    finally:
        # A worker's `set_num_threads` also sets the default of every later thread.
        torch.set_num_threads(thread_count)
    return [results[index] for index in range(len(examples))]


def _pad_to_tensor(column: list[Any], padding_value: int) -> Tensor:
    if isinstance(column[0], list):
        width = max(map(len, column))
        column = [row + [padding_value] * (width - len(row)) for row in column]
    return torch.tensor(column, device=get_device())
