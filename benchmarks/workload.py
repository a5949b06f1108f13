"""The models and sources of a run, as the input of every benchmark. A trial has its sources whole."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from argframe import artifacts
from argframe.apply.runs import TrainedRun
from argframe.conclusions.model_input import Prompt
from argframe.conclusions.variants import Variant
from argframe.config import Config
from argframe.data.arguments import FramedArgument
from argframe.data.babe import read_babe
from argframe.data.frames import TermTable
from argframe.data.webis import read_arguments
from argframe.errors import InputError
from argframe.models.settings import SearchSettings
from argframe.records import read_record
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace
from benchmarks.paper_size import create_paper_size_model

GPU_FACTOR = 8
SEARCH_TOKENS = 16
GENERIC_FRAME_COUNT = 14


@dataclass
class Workload:
    run: TrainedRun
    temporary_directory: Path
    seed: int = 0
    paper_size: bool = False
    on_gpu: bool = False
    variant: Variant = field(init=False)

    def __post_init__(self) -> None:
        matches = (
            variant
            for variant in self.config.variants
            if variant.smoothing and variant.rerank and variant.frames == ("specF", "genFArg")
        )
        if (variant := next(matches, None)) is None:
            raise InputError("The benchmarks need the variant specF+genFArg with smoothing and reranking.")
        self.variant = variant

    @property
    def config(self) -> Config:
        return self.run.config

    @property
    def scale(self) -> int:
        """The factor of the baselines' batch sizes."""
        return GPU_FACTOR if self.on_gpu else 1

    @property
    def search(self) -> SearchSettings:
        """The search for candidates at one length, so that no side gains by its rule for stopping."""
        lengths = dict.fromkeys(("min_tokens", "max_tokens"), SEARCH_TOKENS)
        return self.config.decoding.candidates.model_copy(update=lengths)

    @property
    def terms(self) -> TermTable:
        return read_record(self.run.get_path(artifacts.FRAME_TERMS), TermTable)

    @property
    def generator(self) -> Path:
        return self.get_model(artifacts.GENERATOR(self.variant.name), "generator")

    def get_model(self, artifact: str, role: str | None = None) -> Path:
        directory = self.run.get_path(artifact)
        if not self.paper_size:
            return directory
        return create_paper_size_model(role or directory.name, directory, self.temporary_directory / artifact)

    def sample_arguments(self, count: int) -> list[FramedArgument]:
        """The generic frames are arbitrary, as they do not affect the speed."""
        arguments = read_arguments(
            self.run.get_path(artifacts.SOURCE(self.config.data.arguments)), RowCounts()
        )
        return [
            FramedArgument(**dict(argument), mapped_frame=1 + index % GENERIC_FRAME_COUNT)
            for index, argument in enumerate(self._draw_sample(arguments, count))
        ]

    def sample_prompts(self, count: int) -> list[Prompt]:
        return [Prompt.from_argument(argument, self.variant) for argument in self.sample_arguments(count)]

    def sample_sentences(self, count: int) -> list[str]:
        """News sentences, about half of them biased."""
        sentences = read_babe(self.run.get_path(artifacts.SOURCE(self.config.data.bias_marks)), RowCounts())
        return [collapse_whitespace(sentence.text) for sentence in self._draw_sample(sentences, count)]

    def _draw_sample[T](self, items: Sequence[T], count: int) -> list[T]:
        if count > len(items):
            raise InputError(
                f"A benchmark needs {count} rows, and its source has {len(items)}. Use laptop's data."
            )
        return random.Random(self.seed).sample(items, count)
