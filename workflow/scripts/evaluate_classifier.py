from pathlib import Path

from argframe.models.classifier import Classifier
from argframe.models.classifier_training import evaluate_classifier
from argframe.models.records import Example
from argframe.models.settings import Precision
from argframe.records import read_records, write_record
from argframe.trial import Trial, sample_rows


def main(model: Path, test: Path, result: Path, precision: Precision, trial: Trial | None = None) -> None:
    examples = list(read_records(test, Example))
    if trial:
        examples = sample_rows(examples, trial.held_out_row_count)
    write_record(result, evaluate_classifier(Classifier(model, precision), examples))
