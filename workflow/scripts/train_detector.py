from pathlib import Path

from argframe.models.checkpoints import Checkpoints
from argframe.models.settings import ClassifierSettings, Precision
from argframe.models.tagger_training import train_tagger
from argframe.models.tracking import Tracker
from argframe.models.trainer import TrainingRun


def main(
    base: Path,
    train: Path,
    dev: Path,
    model: Path,
    settings: ClassifierSettings,
    seed: int,
    precision: Precision,
    checkpoints: Checkpoints,
    tracker: Tracker | None,
) -> None:
    train_tagger(base, train, dev, settings, TrainingRun(seed, precision, checkpoints, model, tracker))
