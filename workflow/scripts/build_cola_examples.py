from pathlib import Path

from argframe.data.labelled_texts import read_cola
from argframe.models.records import Example
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts

CLASSES = ("unacceptable", "acceptable")


def main(source: Path, train: Path, dev: Path, test: Path, row_counts_file: Path) -> None:
    row_counts = RowCounts()
    splits = read_cola(source, row_counts)
    for name, path in {"train": train, "dev": dev, "test": test}.items():
        write_records(path, (Example(text=row.text, target=CLASSES[row.label]) for row in splits[name]))
    write_record(row_counts_file, row_counts)
