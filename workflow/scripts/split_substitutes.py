from pathlib import Path

from argframe.data.splits import split_human_labels
from argframe.data.swords import read_swords
from argframe.records import write_records


def main(source: Path, splits: list[Path]) -> None:
    # Targets in one sentence share a split.
    targets = split_human_labels(read_swords(source), lambda target: target.text)
    for path in splits:
        write_records(path, targets[path.stem])
