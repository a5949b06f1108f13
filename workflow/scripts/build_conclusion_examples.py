from pathlib import Path

from argframe.conclusions.systems.consensus.verifier_examples import (
    build_argument_examples,
    build_key_point_examples,
)
from argframe.data.argkp import read_argkp
from argframe.data.arguments import Argument
from argframe.records import read_records, write_records

ARGUMENTS_PER_KEY_POINT = 4


def main(
    train_arguments: Path, dev_arguments: Path, key_points: Path, train: Path, dev: Path, seed: int
) -> None:
    for path, source, pairs in [
        (train, train_arguments, read_argkp(key_points, "train")),
        (dev, dev_arguments, read_argkp(key_points, "dev")),
    ]:
        arguments = list(read_records(source, Argument))
        pair_count = len(arguments) // ARGUMENTS_PER_KEY_POINT + 1
        write_records(
            path,
            [*build_argument_examples(arguments, seed), *build_key_point_examples(pairs, pair_count, seed)],
        )
