from pathlib import Path

from argframe.models.records import HISTORY_FILE, History
from argframe.records import read_record
from argframe.report.rows import RowCountRow, build_row_count_rows, write_rows
from argframe.row_counts import RowCounts


def main(row_count_files: list[Path], models: list[Path], table: Path, results: Path) -> None:
    steps = {
        path.relative_to(results / "tallies").with_suffix("").as_posix(): read_record(path, RowCounts)
        for path in row_count_files
    }
    for directory in models:
        history = read_record(directory / HISTORY_FILE, History)
        steps[directory.relative_to(results).as_posix()] = history.examples
    write_rows(table, RowCountRow, build_row_count_rows(steps))
