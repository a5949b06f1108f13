from pathlib import Path

from argframe.conclusions.systems.paper.frame_relatedness import RelatednessExamples
from argframe.data.arguments import Argument
from argframe.models.embeddings import Embedder
from argframe.records import read_records, write_record, write_records
from argframe.row_counts import RowCounts
from argframe.text import split_words


def main(
    arguments: list[Path],
    word_vectors: Path,
    train: Path,
    dev: Path,
    test: Path,
    row_counts_file: Path,
    seed: int,
) -> None:
    train_rows, dev_rows, omega_rows, test_rows = (list(read_records(path, Argument)) for path in arguments)
    labels = {argument.frame for argument in train_rows + dev_rows + omega_rows + test_rows}
    vectors = Embedder(word_vectors).embed_words(word for label in labels for word in split_words(label))
    examples = RelatednessExamples([argument.frame for argument in train_rows], vectors)
    row_counts = RowCounts()
    for path, split in ((train, train_rows), (dev, dev_rows), (test, omega_rows + test_rows)):
        write_records(path, examples.build_examples(split, seed, row_counts))
    write_record(row_counts_file, row_counts)
