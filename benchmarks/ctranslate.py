"""Benchmark the beam search for candidates in CTranslate2."""

import math
from typing import Any

import ctranslate2
import torch

from argframe.models.devices import get_device
from argframe.models.loading import load_tokenizer
from argframe.models.settings import Precision
from benchmarks.generation import encode_sources
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

BATCH_SIZE = 8


def prepare_baseline(workload: Workload, count: int, precision: Precision) -> Benchmark:
    tokenizer: Any = load_tokenizer(workload.generator)
    converter = ctranslate2.converters.TransformersConverter(str(workload.generator))
    translator = ctranslate2.Translator(
        converter.convert(str(workload.temporary_directory / "ct2"), force=True),
        device=get_device().type,
        compute_type={"fp32": "float32", "int8": "int8"}[precision],
        # For many inputs on a CPU, its docs advise one worker for each core.
        inter_threads=1 if workload.on_gpu else torch.get_num_threads(),
        intra_threads=1,
    )
    search = workload.search
    sources = list(map(tokenizer.convert_ids_to_tokens, encode_sources(workload, count)))

    def generate_candidates() -> list[list[str]]:
        results = translator.translate_batch(
            sources,
            # Smaller batches for few inputs, so that every worker gets one.
            max_batch_size=min(BATCH_SIZE * workload.scale, math.ceil(count / translator.num_translators)),
            beam_size=search.beams,
            num_hypotheses=search.outputs,
            min_decoding_length=search.min_tokens,
            max_decoding_length=search.max_tokens,
            no_repeat_ngram_size=search.no_repeat_ngram,
            **search.model_dump(include={"length_penalty", "repetition_penalty"}),
        )
        return [
            tokenizer.batch_decode(list(map(tokenizer.convert_tokens_to_ids, result.hypotheses)))
            for result in results
        ]

    return Benchmark(generate_candidates, precision)
