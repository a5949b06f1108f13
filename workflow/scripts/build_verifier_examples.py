from pathlib import Path

from argframe.data.substitutes import RatedTarget, read_labelled_edits
from argframe.records import read_records, write_records
from argframe.reframing.systems.substitution.verifier_examples import (
    build_rejected_deletion,
    build_verifier_examples,
)


def main(train_targets: Path, dev_targets: Path, supplement: Path, train: Path, dev: Path, seed: int) -> None:
    for path, source in {train: train_targets, dev: dev_targets}.items():
        rated = list(read_records(source, RatedTarget))
        targets = [*rated, *(read_labelled_edits(supplement) if path == train else ())]
        examples = [example for target in targets for example in build_verifier_examples(target, seed)]
        write_records(path, [*examples, *map(build_rejected_deletion, rated)])
