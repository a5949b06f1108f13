from pathlib import Path

from argframe.data.lexicon import read_lexicon
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts


def main(source: Path, lexicon: Path, row_counts_file: Path) -> None:
    row_counts = RowCounts()
    write_records(lexicon, read_lexicon(source, row_counts))
    write_record(row_counts_file, row_counts)
