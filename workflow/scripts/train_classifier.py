from pathlib import Path

from argframe.models.checkpoints import Checkpoints
from argframe.models.classifier_training import train_classifier
from argframe.models.settings import ClassifierSettings, Precision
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
    train_classifier(base, train, dev, settings, TrainingRun(seed, precision, checkpoints, model, tracker))
