from pathlib import Path

from argframe.data.babe import read_babe
from argframe.data.splits import split_human_labels
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts


def main(source: Path, splits: list[Path], row_counts_file: Path) -> None:
    row_counts = RowCounts()
    sentences = split_human_labels(read_babe(source, row_counts), lambda sentence: sentence.article)
    for path in splits:
        write_records(path, sentences[path.stem])
    write_record(row_counts_file, row_counts)
