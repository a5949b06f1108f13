"""Benchmark one epoch of the generator with batches of 16, including loading, tokenising and saving.

The outputs are the losses of the updates. Only argframe applies Eq. 1 to 3.
"""

import math

import torch
from datasets import Dataset
from transformers import (
    AutoModelForSeq2SeqLM,
    DataCollatorForSeq2Seq,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
)
from transformers.trainer_callback import PrinterCallback

from argframe import artifacts
from argframe.conclusions.model_input import TAGS, Prompt, encode_source, encode_target
from argframe.conclusions.systems.paper.training import Strategies, train_generator
from argframe.models.checkpoints import Checkpoints
from argframe.models.devices import resolve_precision
from argframe.models.loading import load_tokenizer
from argframe.models.records import HISTORY_FILE, History
from argframe.models.tokens import add_tags
from argframe.models.trainer import TrainingRun
from argframe.records import read_record, write_records
from argframe.row_counts import RowCounts
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

BATCH_SIZE = 16


def prepare_argframe(workload: Workload, count: int) -> Benchmark:
    config, directory, arguments = (
        workload.config,
        workload.temporary_directory,
        workload.sample_arguments(count),
    )
    train, dev = directory / "train.jsonl", directory / "dev.jsonl"
    write_records(train, arguments)
    write_records(dev, arguments[:1])
    epoch = {"batch_size": BATCH_SIZE, "min_epochs": 1, "max_epochs": 1}
    settings = config.generator.model_copy(
        update={"training": config.generator.training.model_copy(update=epoch)}
    )
    strategies = Strategies(workload.terms, config.frame_decoding.gain, config.smoothing)
    run = TrainingRun(
        config.seed, "auto", Checkpoints(directory / "checkpoints", math.inf), directory / "argframe"
    )
    base = workload.get_model(artifacts.BASE_MODEL("generator"))

    def train_epoch() -> list[float]:
        train_generator(base, train, dev, workload.variant, strategies, settings, run)
        return read_record(run.output / HISTORY_FILE, History).step_losses

    return Benchmark(train_epoch, resolve_precision("auto"))


def prepare_baseline(workload: Workload, count: int) -> Benchmark:
    arguments, base, lengths = (
        workload.sample_arguments(count),
        workload.get_model(artifacts.BASE_MODEL("generator")),
        workload.config.generator.lengths,
    )
    precision = resolve_precision("auto")

    def train_epoch() -> list[float]:
        tokenizer, model = load_tokenizer(base), AutoModelForSeq2SeqLM.from_pretrained(base)
        add_tags(tokenizer, model, TAGS)
        examples = [
            {
                "input_ids": encode_source(
                    tokenizer, Prompt.from_argument(argument, workload.variant), lengths, RowCounts()
                ),
                "labels": encode_target(tokenizer, argument.conclusion, lengths, RowCounts()),
            }
            for argument in arguments
        ]
        settings = Seq2SeqTrainingArguments(
            str(workload.temporary_directory / "baseline"),
            per_device_train_batch_size=BATCH_SIZE,
            num_train_epochs=1,
            bf16=precision == "bf16",
            train_sampling_strategy="group_by_length",
            use_cpu=not torch.cuda.is_available(),
            save_strategy="no",
            logging_steps=1,
            disable_tqdm=True,
        )
        collator = DataCollatorForSeq2Seq(tokenizer, model)
        trainer = Seq2SeqTrainer(
            model, settings, collator, Dataset.from_list(examples), processing_class=tokenizer
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train()
        trainer.save_model()
        return [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]

    return Benchmark(train_epoch, precision)
