from pathlib import Path

from argframe.data.labelled_texts import read_units
from argframe.data.splits import split_groups
from argframe.models.records import Example
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts

CLASSES = ("non-argument", "claim", "premise")


def main(
    source: Path, train: Path, dev: Path, test: Path, row_counts_file: Path, dev_share: float, seed: int
) -> None:
    row_counts = RowCounts()
    units = read_units(source, row_counts)
    split_by_group = split_groups((unit.group for unit in units["train"]), {"dev": dev_share}, seed)
    splits = {
        train: [unit for unit in units["train"] if split_by_group[unit.group] == "train"],
        dev: [unit for unit in units["train"] if split_by_group[unit.group] == "dev"],
        test: units["test"],
    }
    for path, split in splits.items():
        write_records(path, (Example(text=unit.text, target=CLASSES[unit.label]) for unit in split))
    write_record(row_counts_file, row_counts)
