from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.data.texts import read_marked_texts
from argframe.models.records import TaggedExample
from argframe.records import read_records, write_records
from argframe.row_counts import RowCounts


def main(train_sentences: Path, dev_sentences: Path, supplement: Path, train: Path, dev: Path) -> None:
    sentences = {
        train: [*read_records(train_sentences, MarkedText), *read_marked_texts(supplement, RowCounts())],
        dev: list(read_records(dev_sentences, MarkedText)),
    }
    for path, items in sentences.items():
        write_records(path, (TaggedExample(text=item.text, spans=item.spans) for item in items))
