from pathlib import Path

from argframe.conclusions.pipeline import ConclusionPipeline
from argframe.conclusions.records import Conclusion
from argframe.data.arguments import Argument
from argframe.records import read_records, write_record, write_records
from argframe.row_counts import RowCounts


def main(pipeline: ConclusionPipeline, arguments: Path, conclusions: Path, row_counts_file: Path) -> None:
    rows = list(read_records(arguments, Argument))
    generations = pipeline.generate_conclusions([row.model_copy(update={"conclusion": ""}) for row in rows])
    texts = (generation.text for generation in generations)
    write_records(conclusions, map(Conclusion.from_argument, rows, texts, strict=True))
    row_counts = RowCounts(read=len(rows))
    for failure in filter(None, (generation.failure for generation in generations)):
        row_counts.record_changed(f"no conclusion: the reply was {failure}")
    write_record(row_counts_file, row_counts)
