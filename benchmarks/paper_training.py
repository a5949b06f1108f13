"""`python -m benchmarks.paper_training RUN`: the `paper` preset's trainings on a GPU.

The models are random and the examples are the run's. Loading, the dev loss and saving are timed too.
"""

import gc
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import torch
import typer

from argframe.apply.runs import TrainedRun
from argframe.artifacts import BASE_MODEL, CLASSIFIER, EXAMPLES, MAPPED_ARGUMENTS, PAIR_SPLIT, Artifact
from argframe.conclusions.systems.paper.training import Strategies, train_generator
from argframe.config import load_config
from argframe.models.checkpoints import Checkpoints
from argframe.models.classifier_training import train_classifier
from argframe.models.devices import get_device, get_device_name
from argframe.models.records import HISTORY_FILE, History
from argframe.models.trainer import TrainingRun
from argframe.records import read_record
from argframe.reframing.systems.entrust.training import train_reframer
from argframe.reframing.systems.gst.training import train_gst
from benchmarks.workload import Workload

Training = Callable[[TrainingRun], None]

# The two other classifiers have the architecture of CoLA's.
CLASSIFIERS = ("frame_classifier", "frame_regressor", "stance_classifier", "cola_classifier")


def list_trainings(workload: Workload, changes: dict[str, Any]) -> dict[str, tuple[Path, Training]]:
    """Return the path of the training examples and the training function, by model name."""
    changed = {"training": changes}
    sections = dict.fromkeys(("generator", "reframer", "gst"), changed)
    paper = load_config({"preset": "paper", "classifiers": dict.fromkeys(CLASSIFIERS, changed), **sections})
    strategies = Strategies(workload.terms, paper.frame_decoding.gain, paper.smoothing)

    def bind_training(
        train: Callable[..., None], model: str, data: Artifact, *settings: Any
    ) -> tuple[Path, Training]:
        examples, dev = (workload.run.get_path(data(split)) for split in ("train", "dev"))
        return examples, partial(train, workload.get_model(model), examples, dev, *settings)

    return {
        "t5-large": bind_training(
            train_generator,
            BASE_MODEL("generator"),
            MAPPED_ARGUMENTS,
            workload.variant,
            strategies,
            paper.generator,
        ),
        "bart-large": bind_training(train_reframer, BASE_MODEL("reframer"), PAIR_SPLIT, True, paper.reframer),
        "gst": bind_training(
            train_gst, BASE_MODEL("gst"), EXAMPLES("gst"), paper.gst.attributes, None, paper.gst.training
        ),
    } | {
        role: bind_training(
            train_classifier, CLASSIFIER(role), EXAMPLES(role), getattr(paper.classifiers, role)
        )
        for role in CLASSIFIERS
    }


def main(
    run: Path,
    epochs: int = 4,
    gradient_checkpointing: Annotated[bool, typer.Option("--gradient-checkpointing")] = False,
) -> None:
    if get_device().type != "cuda":
        raise SystemExit("This benchmark needs a GPU.")
    changes = {"min_epochs": epochs, "max_epochs": epochs, "gradient_checkpointing": gradient_checkpointing}
    print(f"{get_device_name()}\nmodel\texamples/s\tGiB")
    with TemporaryDirectory() as name:
        directory = Path(name)
        workload = Workload(TrainedRun(run), directory, paper_size=True, on_gpu=True)
        for model, (examples, train) in list_trainings(workload, changes).items():
            gc.collect()
            torch.cuda.empty_cache()
            torch.cuda.reset_peak_memory_stats()
            started = time.perf_counter()
            train(
                TrainingRun(workload.config.seed, "auto", Checkpoints(directory, math.inf), directory / model)
            )
            seconds = time.perf_counter() - started
            trained_epochs = len(read_record(directory / model / HISTORY_FILE, History).epochs)
            speed = trained_epochs * len(examples.read_bytes().splitlines()) / seconds
            print(
                model, round(speed), round(torch.cuda.max_memory_reserved() / 2**30, 1), sep="\t", flush=True
            )


if __name__ == "__main__":
    typer.run(main)
