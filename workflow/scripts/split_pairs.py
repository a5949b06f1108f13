from pathlib import Path

from argframe.data.splits import split_groups
from argframe.records import read_record, read_records, write_record, write_records
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Pair
from argframe.reframing.systems.entrust.pair_statistics import describe_pairs
from argframe.row_counts import RowCounts
from argframe.text import normalise_text


def main(
    pairs: Path,
    pair_row_counts: Path,
    lexicon: Path,
    train: Path,
    dev: Path,
    statistics: Path,
    row_counts_file: Path,
    dev_share: float,
    seed: int,
) -> None:
    row_counts = RowCounts()
    pairs_by_target: dict[str, Pair] = {}
    for pair in read_records(pairs, Pair):
        row_counts.read += 1
        pairs_by_target.setdefault(normalise_text(pair.target), pair)
    row_counts.record_dropped("same sentence as another pair", row_counts.read - len(pairs_by_target))
    split_by_thread = split_groups(
        (pair.thread for pair in pairs_by_target.values()), {"dev": dev_share}, seed
    )
    splits = {
        name: [pair for pair in pairs_by_target.values() if split_by_thread[pair.thread] == name]
        for name in ("train", "dev")
    }
    write_records(train, splits["train"])
    write_records(dev, splits["dev"])
    write_record(
        statistics,
        describe_pairs(splits, read_record(pair_row_counts, RowCounts).read, Lexicon.from_file(lexicon)),
    )
    write_record(row_counts_file, row_counts)
