"""`python -m benchmarks.precision RUN...`: dev loss and ROUGE-1 of `no-frame`, in each precision."""

import math
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoModelForSeq2SeqLM

from argframe import artifacts
from argframe.apply.runs import TrainedRun
from argframe.conclusions.model_input import Prompt, encode_source, encode_target
from argframe.conclusions.systems.paper.generation import Generator
from argframe.conclusions.systems.paper.training import Strategies, train_generator
from argframe.conclusions.variants import NO_FRAME, Variant
from argframe.data.arguments import FramedArgument
from argframe.evaluation.rouge import compute_rouge
from argframe.library_settings import keep_freed_memory
from argframe.models.batching import IGNORED, Batch, map_batches
from argframe.models.checkpoints import Checkpoints
from argframe.models.devices import get_device
from argframe.models.loading import load_inference_model, load_tokenizer
from argframe.models.losses import compute_target_logits
from argframe.models.records import HISTORY_FILE, History
from argframe.models.settings import Precision
from argframe.models.trainer import TrainingRun
from argframe.records import read_record, read_records
from argframe.row_counts import RowCounts
from benchmarks.bf16_products import emulate_bf16_products

PRECISIONS: tuple[Precision, ...] = ("fp32", "bf16", "int8")
SEEDS = (1, 2)


def evaluate_model_on_dev(run: TrainedRun, directory: Path, precision: Precision) -> tuple[float, float]:
    config = run.config
    lengths, tokenizer = config.generator.lengths, load_tokenizer(directory)
    dev = list(read_records(run.get_path(artifacts.MAPPED_ARGUMENTS("dev")), FramedArgument))
    prompts = [Prompt.from_argument(argument, Variant()) for argument in dev]
    model = load_inference_model(AutoModelForSeq2SeqLM, directory, precision)

    def compute_token_losses(batch: Batch) -> tuple[Tensor, ...]:
        losses = cross_entropy(*compute_target_logits(model, batch), reduction="none")
        return tuple(losses.split((batch["labels"] != IGNORED).sum(-1).tolist()))

    examples = [
        {
            "input_ids": encode_source(tokenizer, prompt, lengths, RowCounts()),
            "labels": encode_target(tokenizer, argument.conclusion, lengths, RowCounts()),
        }
        for prompt, argument in zip(prompts, dev, strict=True)
    ]
    loss = fmean(
        value
        for row in map_batches(compute_token_losses, examples, tokenizer.pad_token_id)
        for value in row.tolist()
    )
    generator = Generator(directory, lengths, None, None, precision)
    outputs = zip(
        generator.generate_conclusions(prompts, config.decoding.plain, config.seed, RowCounts()),
        dev,
        strict=True,
    )
    return loss, 100 * fmean(
        compute_rouge(texts[0], argument.conclusion)["rouge1"] for texts, argument in outputs
    )


def retrain_generator(run: TrainedRun, temporary_directory: Path) -> Iterator[tuple[int, Path]]:
    """Train `no-frame` in fp32 and bf16 with each of `SEEDS`. Yield the seed and the model directory."""
    data = [run.get_path(artifacts.MAPPED_ARGUMENTS(split)) for split in ("train", "dev")]
    base, settings = run.get_path(artifacts.BASE_MODEL("generator")), run.config.generator
    for seed, precision in product(SEEDS, PRECISIONS[:2]):
        directory = temporary_directory / f"{seed}-{precision}"
        training = TrainingRun(seed, precision, Checkpoints(temporary_directory, math.inf), directory)
        with emulate_bf16_products(precision):
            train_generator(
                base, data[0], data[1], Variant(), Strategies(None, None, None), settings, training
            )
        yield seed, directory


def main(
    runs: list[Path],
    retrain: Annotated[
        bool, typer.Option(help="Retrain the generator with two seeds in fp32 and in bf16.")
    ] = False,
) -> None:
    keep_freed_memory()
    print("run\tseed\ttrained in\trun in\tdev loss\tROUGE-1")
    for run in map(TrainedRun, runs):
        with TemporaryDirectory() as temporary_directory:
            stored_model = (run.config.seed, run.get_path(artifacts.GENERATOR(NO_FRAME)))
            for seed, directory in (
                retrain_generator(run, Path(temporary_directory)) if retrain else [stored_model]
            ):
                trained_in = read_record(directory / HISTORY_FILE, History).precision
                for precision in PRECISIONS if get_device().type == "cpu" else PRECISIONS[:2]:
                    with emulate_bf16_products(precision):
                        cells = [f"{value:.3f}" for value in evaluate_model_on_dev(run, directory, precision)]
                    print(run.directory, seed, trained_in, precision, *cells, sep="\t", flush=True)


if __name__ == "__main__":
    typer.run(main)
