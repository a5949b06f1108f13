from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.records import read_records, write_record, write_records
from argframe.reframing.pipeline import ReframingPipeline
from argframe.row_counts import RowCounts


def main(pipeline: ReframingPipeline, inputs: Path, reframings: Path, row_counts_file: Path) -> None:
    row_counts = RowCounts()
    write_records(reframings, pipeline.reframe_texts(list(read_records(inputs, MarkedText)), row_counts))
    write_record(row_counts_file, row_counts)
