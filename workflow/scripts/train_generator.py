from pathlib import Path

from argframe.conclusions.settings import GeneratorSettings, SmoothingSettings
from argframe.conclusions.systems.paper.training import Strategies, train_generator
from argframe.conclusions.variants import Variant
from argframe.data.frames import TermTable
from argframe.models.checkpoints import Checkpoints
from argframe.models.settings import Precision
from argframe.models.tracking import Tracker
from argframe.models.trainer import TrainingRun
from argframe.records import read_record


def main(
    base: Path,
    train: Path,
    dev: Path,
    model: Path,
    variant: str,
    generator: GeneratorSettings,
    seed: int,
    precision: Precision,
    checkpoints: Checkpoints,
    tracker: Tracker | None,
    terms: Path | None = None,
    gain: float | None = None,
    smoothing: SmoothingSettings | None = None,
) -> None:
    strategies = Strategies(read_record(terms, TermTable) if terms else None, gain, smoothing)
    run = TrainingRun(seed, precision, checkpoints, model, tracker)
    train_generator(base, train, dev, Variant.from_name(variant), strategies, generator, run)
