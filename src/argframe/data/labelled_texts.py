"""Texts with a class number, and the two corpora that store one per line: CoLA and the argument units.

In CoLA, 1 is an acceptable sentence and 0 an unacceptable one. Among the units from Change My View, 0 is a
non-argument, 1 a claim and 2 a premise.
"""

from collections.abc import Sequence
from pathlib import Path

from argframe.data.files import File, find_named_file
from argframe.data.tables import read_headerless_table
from argframe.errors import InputError
from argframe.records import Record
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace, normalise_text

COLA_COLUMNS = ("source", "label", "mark", "text")
COLA_FILES = {"train": "in_domain_train.tsv", "dev": "in_domain_dev.tsv", "test": "out_of_domain_dev.tsv"}


class LabelledText(Record):
    id: str
    text: str
    label: int
    group: str
    """Texts of one group stay in one split: the article or, where there is none, the normalised text."""


def read_labelled_tsv(
    file: File, columns: Sequence[str], class_count: int, row_counts: RowCounts
) -> list[LabelledText]:
    """`columns` names the cells of a line, among them "text" and "label"."""
    labels = {str(label): label for label in range(class_count)}
    texts = []
    for number, row in enumerate(read_headerless_table(file, columns), start=1):
        row_counts.read += 1
        label = row.parse_choice("label", labels)
        if words := normalise_text(row["text"]):
            text = collapse_whitespace(row["text"])
            texts.append(LabelledText(id=f"{file.stem}:{number}", text=text, label=label, group=words))
        else:
            row_counts.record_dropped("no words")
    if not texts:
        raise InputError(f"{file}: holds no labelled text. Write lines of {'<TAB>'.join(columns)}.")
    return texts


def read_cola(source: Path, row_counts: RowCounts) -> dict[str, list[LabelledText]]:
    return {
        split: read_labelled_tsv(
            find_named_file(source, name), COLA_COLUMNS, class_count=2, row_counts=row_counts
        )
        for split, name in COLA_FILES.items()
    }


def read_units(source: Path, row_counts: RowCounts) -> dict[str, list[LabelledText]]:
    """The train and test units. A unit that the corpus has in both is kept for testing only."""
    train, test = (
        read_labelled_tsv(
            find_named_file(source, name), ("text", "label"), class_count=3, row_counts=row_counts
        )
        for name in ("claimtrain.tsv", "claimdev.tsv")
    )
    test_groups = {unit.group for unit in test}
    train_only = [unit for unit in train if unit.group not in test_groups]
    row_counts.record_dropped("training unit that is also in the test set", len(train) - len(train_only))
    if not train_only:
        raise InputError(
            f"{source}: all of claimtrain.tsv is also in claimdev.tsv. Give two different files."
        )
    return {"train": train_only, "test": test}
