from collections.abc import Iterable, Iterator
from pathlib import Path

from argframe.data.texts import read_premises
from argframe.records import write_record, write_records
from argframe.reframing.records import Sentence
from argframe.reframing.settings import PremiseSettings
from argframe.row_counts import RowCounts
from argframe.text import split_words
from argframe.trial import PREMISES_PER_TRAIN_ROW, Trial, sample_rows


def main(
    source: Path,
    sentences: Path,
    row_counts_file: Path,
    premises: PremiseSettings,
    trial: Trial | None = None,
) -> None:
    row_counts = RowCounts()

    def read_sentences() -> Iterator[Sentence]:
        for number, premise in enumerate(read_premises(source, row_counts), start=1):
            if premises.min_words <= len(split_words(premise.text)) <= premises.max_words:
                premise_id = f"premise-{number}"
                yield Sentence(id=premise_id, thread=premise.thread or premise_id, text=premise.text)
            else:
                row_counts.record_dropped(f"not {premises.min_words} to {premises.max_words} words long")

    rows: Iterable[Sentence] = read_sentences()
    if trial:
        rows = sample_rows(rows, PREMISES_PER_TRAIN_ROW * trial.train_row_count, row_counts)
    write_records(sentences, rows)
    write_record(row_counts_file, row_counts)
