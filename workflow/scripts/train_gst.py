from pathlib import Path

from argframe.models.checkpoints import Checkpoints
from argframe.models.settings import Precision, TrainingSettings
from argframe.models.tracking import Tracker
from argframe.models.trainer import TrainingRun
from argframe.reframing.settings import AttributeSettings
from argframe.reframing.systems.gst.training import train_gst


def main(
    base: Path,
    train: Path,
    dev: Path,
    model: Path,
    noise: AttributeSettings,
    max_examples: int | None,
    training: TrainingSettings,
    seed: int,
    precision: Precision,
    checkpoints: Checkpoints,
    tracker: Tracker | None,
) -> None:
    train_gst(
        base,
        train,
        dev,
        noise,
        max_examples,
        training,
        TrainingRun(seed, precision, checkpoints, model, tracker),
    )
