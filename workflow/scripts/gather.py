from pathlib import Path
from typing import Any

from pydantic import RootModel

from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts
from argframe.workflow.shards import gather_shards


def main(shards: list[Path], records: Path, row_counts_file: Path) -> None:
    row_counts = RowCounts()
    write_records(records, map(RootModel[Any], gather_shards(shards, row_counts)))
    write_record(row_counts_file, row_counts)
