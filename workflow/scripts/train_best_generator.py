from pathlib import Path

from argframe.conclusions.settings import GeneratorSettings
from argframe.conclusions.systems.consensus.training import train_best_generator
from argframe.models.checkpoints import Checkpoints
from argframe.models.settings import Precision
from argframe.models.tracking import Tracker
from argframe.models.trainer import TrainingRun


def main(
    base: Path,
    train: Path,
    dev: Path,
    model: Path,
    generator: GeneratorSettings,
    seed: int,
    precision: Precision,
    checkpoints: Checkpoints,
    tracker: Tracker | None,
) -> None:
    train_best_generator(
        base, train, dev, generator, TrainingRun(seed, precision, checkpoints, model, tracker)
    )
