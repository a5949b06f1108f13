from pathlib import Path

from argframe.data.frames import FRAME_NUMBERS
from argframe.data.labelled_texts import LabelledText
from argframe.evaluation.measured import OutputMetrics
from argframe.models.classifier import Classifier
from argframe.models.settings import Precision
from argframe.records import read_records, write_records
from argframe.seeds import draw_seeded_sample


def main(texts: Path, model: Path, outcomes: Path, validation_rows: int, precision: Precision) -> None:
    sample = draw_seeded_sample(read_records(texts, LabelledText), validation_rows, 0, lambda text: text.id)
    labels = Classifier(model, precision).predict_labels([text.text for text in sample])
    records = (
        OutputMetrics(
            id=text.id, group=text.group, metrics={"expected": text.label, "predicted": FRAME_NUMBERS[label]}
        )
        for text, label in zip(sample, labels, strict=True)
    )
    write_records(outcomes, records)
