from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.records import read_records, write_records
from argframe.seeds import draw_seeded_sample


def main(targets: Path, inputs: Path, validation_rows: int) -> None:
    """The systems get each target as a marked text, without its substitutes."""
    write_records(
        inputs,
        draw_seeded_sample(read_records(targets, MarkedText), validation_rows, 0, lambda item: item.id),
    )
