from pathlib import Path

from argframe.models.checkpoints import Checkpoints
from argframe.models.settings import Precision
from argframe.models.tracking import Tracker
from argframe.models.trainer import TrainingRun
from argframe.reframing.settings import ReframerSettings
from argframe.reframing.systems.entrust.training import train_reframer


def main(
    base: Path,
    train: Path,
    dev: Path,
    model: Path,
    marking: str,
    reframer: ReframerSettings,
    seed: int,
    precision: Precision,
    checkpoints: Checkpoints,
    tracker: Tracker | None,
) -> None:
    run = TrainingRun(seed, precision, checkpoints, model, tracker)
    train_reframer(base, train, dev, marking == "markers", reframer, run)
