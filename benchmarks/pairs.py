"""Benchmark building Connotation-MLM pairs. The baseline is the same method on the fill-mask pipeline."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from transformers import pipeline

from argframe import artifacts
from argframe.models.devices import get_compute_dtype, get_device, resolve_precision
from argframe.models.masked_lm import Gap, MaskFiller
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Sentence
from argframe.reframing.systems.entrust.pairs import build_pairs
from argframe.row_counts import RowCounts
from benchmarks.peers import apply_by_length
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

BATCH_SIZE = 8
MODEL = artifacts.BASE_MODEL("masked_lm")


class BaselineFiller:
    def __init__(self, directory: Path) -> None:
        self._pipeline: Any = pipeline(
            "fill-mask", str(directory), dtype=get_compute_dtype("auto"), device=get_device()
        )

    def fits_context(self, text: str) -> bool:
        return True

    def fill_gaps(self, gaps: Sequence[Gap], count: int) -> list[list[str]]:
        mask = self._pipeline.tokenizer.mask_token
        texts = [before + mask + after for before, after in gaps]
        rows = apply_by_length(self._pipeline, texts, top_k=count, batch_size=BATCH_SIZE)
        fillers = ([entry["token_str"].strip() for entry in row] for row in rows)
        return [list(filter(str.isalpha, words)) for words in fillers]


def prepare_argframe(workload: Workload, count: int) -> Benchmark:
    return _create_benchmark(workload, count, MaskFiller(workload.get_model(MODEL), "auto"))


def prepare_baseline(workload: Workload, count: int) -> Benchmark:
    return _create_benchmark(workload, count, BaselineFiller(workload.get_model(MODEL)))


def _create_benchmark(workload: Workload, count: int, filler: Any) -> Benchmark:
    premises = [
        Sentence(id=str(index), thread=str(index), text=text)
        for index, text in enumerate(workload.sample_sentences(count))
    ]
    lexicon = Lexicon.from_file(workload.run.get_path(artifacts.LEXICON))
    return Benchmark(
        lambda: list(build_pairs(premises, lexicon, filler, workload.config.pairs, RowCounts())),
        resolve_precision("auto"),
    )
