from pathlib import Path

from argframe.data.argkp import read_argkp
from argframe.evaluation.judge.calibration import compute_verdict
from argframe.evaluation.judge.records import Calibration
from argframe.evaluation.judge.signals import SignalReader
from argframe.evaluation.measured import OutputMetrics
from argframe.models.settings import Precision
from argframe.records import read_record, write_records
from argframe.seeds import draw_seeded_sample


def main(
    key_points: Path,
    nli: Path,
    embedder: Path,
    calibration: Path,
    outcomes: Path,
    validation_rows: int,
    precision: Precision,
) -> None:
    pairs = dict(enumerate(read_argkp(key_points, "test"), start=1))
    sample = {number: pairs[number] for number in draw_seeded_sample(pairs, validation_rows, 0, str)}
    signals = SignalReader(nli, embedder, precision).compute_signals(list(sample.values()))
    rules = read_record(calibration, Calibration)
    # The test split has three topics, which are too few to resample. The groups are its arguments.
    records = (
        OutputMetrics(
            id=str(number),
            group=pair.premise,
            metrics={"expected": bool(pair.valid), "predicted": compute_verdict(row, rules).valid},
        )
        for (number, pair), row in zip(sample.items(), signals, strict=True)
    )
    write_records(outcomes, records)
