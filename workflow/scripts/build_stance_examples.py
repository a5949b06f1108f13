from pathlib import Path

from argframe.conclusions.stance import build_stance_examples
from argframe.data.arguments import Argument
from argframe.records import read_records, write_record, write_records
from argframe.row_counts import RowCounts


def main(arguments: list[Path], train: Path, dev: Path, test: Path, row_counts_file: Path, seed: int) -> None:
    train_rows, dev_rows, omega_rows, test_rows = (list(read_records(path, Argument)) for path in arguments)
    row_counts = RowCounts()
    # As in the paper, the test set of the scorers includes Ω.
    for path, split in ((train, train_rows), (dev, dev_rows), (test, omega_rows + test_rows)):
        write_records(path, build_stance_examples(split, seed, row_counts))
    write_record(row_counts_file, row_counts)
