"""Benchmark few-shot conclusions against the text-generation pipeline, whose replies must be the same.

Both run in fp32, because in bf16 the shape of a batch changes some replies.
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import pipeline

from argframe import artifacts
from argframe.locations import locate_resource
from argframe.models.devices import get_device
from argframe.models.instruction.interface import Reply, build_reply
from argframe.models.instruction.local import LocalModel
from argframe.models.instruction.prompts import Prompt, Request, read_prompt
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

BATCH_SIZE = 8
FIELDS = ("topic", "premise", "frame")
EMPTY_PROMPT = Prompt(system="", request="", examples=[], max_tokens=1)

ReplyGenerator = Callable[[], list[Reply]]


def prepare_argframe(workload: Workload, count: int) -> Benchmark:
    return _prepare_benchmark(workload, count, load_argframe)


def prepare_baseline(workload: Workload, count: int) -> Benchmark:
    return _prepare_benchmark(workload, count, load_baseline)


def load_argframe(directory: Path, requests: Sequence[Request]) -> ReplyGenerator:
    model, prompt = LocalModel(directory, "fp32"), _read_conclusion_prompt()

    def generate_replies() -> list[Reply]:
        # Evicts the prefix of the previous round, so that every round computes it.
        model.score_continuations(EMPTY_PROMPT, [{}], [[]])
        return model.generate_replies(prompt, requests)

    return generate_replies


def load_baseline(directory: Path, requests: Sequence[Request]) -> ReplyGenerator:
    generator: Any = pipeline("text-generation", str(directory), dtype=torch.float32, device=get_device())
    tokenizer, prompt = generator.tokenizer, _read_conclusion_prompt()
    tokenizer.padding_side = "left"

    def generate_replies() -> list[Reply]:
        chats = [prompt.build_messages(request) for request in requests]
        sequences = tokenizer.apply_chat_template(chats, add_generation_prompt=True)["input_ids"]
        order = sorted(range(len(chats)), key=lambda index: len(sequences[index]))
        outputs = generator(
            [chats[index] for index in order],
            batch_size=BATCH_SIZE,
            do_sample=False,
            max_new_tokens=prompt.max_tokens,
            return_tensors=True,
        )
        replies = {
            index: _decode_reply(tokenizer, sequences[index], output["generated_token_ids"])
            for index, [output] in zip(order, outputs, strict=True)
        }
        return [replies[index] for index in range(len(chats))]

    return generate_replies


def assert_same_replies(replies: Sequence[Reply], expected: Sequence[Reply]) -> None:
    differences = [
        (first, second) for first, second in zip(replies, expected, strict=True) if first != second
    ]
    assert not differences, f"{len(differences)} of {len(replies)} replies differ, such as {differences[0]}."


def _prepare_benchmark(
    workload: Workload, count: int, load_generator: Callable[[Path, Sequence[Request]], ReplyGenerator]
) -> Benchmark:
    arguments = workload.sample_arguments(count)
    requests = [argument.model_dump(include=set(FIELDS)) for argument in arguments]
    generate_replies = load_generator(workload.run.get_path(artifacts.BASE_MODEL("instruction")), requests)
    # The implementations run in separate processes, so the first round stores the expected replies.
    expected_file = workload.temporary_directory / f"replies-{count}.json"

    def generate_and_compare() -> list[Reply]:
        replies = generate_replies()
        if not expected_file.exists():
            expected_file.write_text(json.dumps(replies))
        assert_same_replies(replies, [Reply(*fields) for fields in json.loads(expected_file.read_text())])
        return replies

    return Benchmark(generate_and_compare, "fp32")


def _read_conclusion_prompt() -> Prompt:
    return read_prompt(locate_resource("prompts/conclusions.yaml"), FIELDS)


def _decode_reply(tokenizer: Any, input_ids: list[int], output_ids: list[int]) -> Reply:
    """`output_ids` are left padding, `input_ids`, the reply, and right padding."""
    start = next(index for index, token_id in enumerate(output_ids) if token_id != tokenizer.pad_token_id)
    reply_ids = output_ids[start + len(input_ids) :]
    if tokenizer.eos_token_id not in reply_ids:
        return Reply("", "cut")
    return build_reply(tokenizer.decode(reply_ids, skip_special_tokens=True))
