from pathlib import Path

from argframe.data.frames import expand_frame_number, parse_frame_number
from argframe.data.settings import SplitSettings
from argframe.data.splits import split_arguments
from argframe.data.webis import read_arguments
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts
from argframe.trial import Trial, sample_rows


def main(
    source: Path,
    train: Path,
    dev: Path,
    omega: Path,
    test: Path,
    row_counts_file: Path,
    split: SplitSettings,
    trial: Trial | None = None,
) -> None:
    row_counts = RowCounts()
    arguments = read_arguments(source, row_counts)
    labels = [argument.frame for argument in arguments if argument.frame]
    # If any label is not a generic frame number, all labels are treated as user-defined codes.
    if all(map(parse_frame_number, labels)):
        row_counts.record_changed("the frame is a number, and stands for that generic frame", len(labels))
        arguments = [
            argument.model_copy(update={"frame": expand_frame_number(argument.frame)})
            for argument in arguments
        ]
    splits = split_arguments(arguments, split, row_counts)
    for name, path in {"train": train, "dev": dev, "omega": omega, "test": test}.items():
        rows = splits[name]
        if trial:
            row_count = trial.train_row_count if name == "train" else trial.held_out_row_count
            # The scorers need several frames, and both stances.
            rows = sample_rows(rows, row_count, row_counts, lambda row: (row.frame, row.stance))
        write_records(path, rows)
    write_record(row_counts_file, row_counts)
