"""Benchmark the beam search for candidates with a trained generator. Only argframe applies Eq. 1."""

from itertools import batched
from typing import Any

from transformers import AutoModelForSeq2SeqLM

from argframe.conclusions.model_input import encode_source
from argframe.conclusions.systems.paper.generation import Generator
from argframe.models.devices import get_compute_dtype, get_device, resolve_precision
from argframe.models.loading import load_tokenizer
from argframe.models.settings import Precision
from argframe.row_counts import RowCounts
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

BATCH_SIZE = 8


def prepare_argframe(
    workload: Workload, count: int, precision: Precision = "auto", **changes: bool
) -> Benchmark:
    config, prompts = workload.config, workload.sample_prompts(count)
    generator = Generator(
        workload.generator, config.generator.lengths, workload.terms, config.frame_decoding.gain, precision
    )
    search = workload.search.model_copy(update=changes)
    return Benchmark(
        lambda: generator.generate_conclusions(prompts, search, config.seed, RowCounts()),
        resolve_precision(precision),
    )


def prepare_baseline(workload: Workload, count: int) -> Benchmark:
    tokenizer: Any = load_tokenizer(workload.generator)
    model = AutoModelForSeq2SeqLM.from_pretrained(workload.generator, dtype=get_compute_dtype("auto")).to(
        get_device()
    )
    search, sources = workload.search, encode_sources(workload, count)

    def generate_candidates() -> list[tuple[str, ...]]:
        candidates: list[tuple[str, ...]] = []
        for batch in batched(sorted(sources, key=len), BATCH_SIZE * workload.scale):
            outputs = model.generate(
                **tokenizer.pad({"input_ids": batch}, return_tensors="pt").to(get_device()),
                num_beams=search.beams,
                num_return_sequences=search.outputs,
                do_sample=search.sample,
                min_new_tokens=search.min_tokens,
                max_new_tokens=search.max_tokens,
                no_repeat_ngram_size=search.no_repeat_ngram,
                **search.model_dump(
                    include={"temperature", "top_k", "top_p", "length_penalty", "repetition_penalty"}
                ),
                early_stopping=search.early_stopping,
            )
            candidates += batched(tokenizer.batch_decode(outputs, skip_special_tokens=True), search.outputs)
        return candidates

    return Benchmark(generate_candidates, resolve_precision("auto"))


def encode_sources(workload: Workload, count: int) -> list[list[int]]:
    tokenizer, lengths = load_tokenizer(workload.generator), workload.config.generator.lengths
    return [
        encode_source(tokenizer, prompt, lengths, RowCounts()) for prompt in workload.sample_prompts(count)
    ]
