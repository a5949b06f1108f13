from collections.abc import Iterable
from pathlib import Path

from argframe.data.argkp import read_argkp
from argframe.data.arguments import Argument
from argframe.data.judgements import LabelledInference, read_judgements
from argframe.data.splits import split_groups
from argframe.errors import InputError
from argframe.evaluation.judge.calibration import Aspect, Examples, fit_calibration, measure_accuracy
from argframe.evaluation.judge.examples import (
    build_tuning_examples,
    read_held_out_examples,
    sample_key_point_pairs,
)
from argframe.evaluation.judge.records import Accuracy
from argframe.evaluation.judge.signals import SignalReader
from argframe.evaluation.settings import CalibrationSettings
from argframe.models.settings import Precision
from argframe.records import read_records, write_record
from argframe.report.rows import write_rows
from argframe.trial import Trial, sample_rows

ASPECTS: tuple[Aspect, ...] = ("valid", "novel")


def main(
    arguments: Path,
    key_points: Path,
    nli: Path,
    embedder: Path,
    calibration: Path,
    table: Path,
    settings: CalibrationSettings,
    seed: int,
    precision: Precision,
    labels: Path | None = None,
    votes: Path | None = None,
    trial: Trial | None = None,
) -> None:
    labelled_rows = [
        *(read_judgements(labels) if labels else ()),
        *(read_records(votes, LabelledInference) if votes else ()),
    ]
    train = list(read_records(arguments, Argument))
    default_rows = [
        *build_tuning_examples(train, settings.derived_from, seed),
        *sample_key_point_pairs(read_argkp(key_points, "train"), settings.key_point_pairs, seed),
    ]
    reader = SignalReader(nli, embedder, precision)

    def attach_signals(examples: Iterable[LabelledInference]) -> Examples:
        inferences = list(examples)
        if trial:
            inferences = sample_rows(
                inferences, trial.train_row_count, get_stratum=lambda row: (row.valid, row.novel)
            )
        return list(zip(inferences, reader.compute_signals(inferences), strict=True))

    judges = {"default": fit_calibration(attach_signals(default_rows))}
    test_sets = {name: attach_signals(rows) for name, rows in read_held_out_examples(train).items()}
    if labels or votes:
        try:
            split_by_topic = split_groups(
                (row.topic for row in labelled_rows), {"held-out": settings.held_out}, seed
            )
            judges["calibrated"] = fit_calibration(
                attach_signals(row for row in labelled_rows if split_by_topic[row.topic] == "train")
            )
        except InputError as error:
            raise InputError(
                f"{len(labelled_rows)} labelled conclusions cannot calibrate the judge. {error} "
                "Or go on without paths.labels and judge.calibration.use_ratings."
            ) from error
        test_sets["your labels, held out"] = attach_signals(
            row for row in labelled_rows if split_by_topic[row.topic] != "train"
        )
    write_record(calibration, judges.get("calibrated", judges["default"]))
    rows = (
        measure_accuracy(examples, judge_calibration, aspect, judge, test)
        for test, examples in test_sets.items()
        for judge, judge_calibration in judges.items()
        for aspect in ASPECTS
    )
    write_rows(table, Accuracy, rows)
