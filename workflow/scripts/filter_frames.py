from pathlib import Path

from argframe.data.frame_corpora import read_frame_corpus
from argframe.data.frames import FRAME_NUMBERS
from argframe.data.settings import FrameCorpusSettings, SpanAgreement
from argframe.data.splits import split_groups
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts


def main(
    sources: list[Path],
    train: Path,
    dev: Path,
    test: Path,
    row_counts_file: Path,
    span_agreement: SpanAgreement,
    frame_corpus: FrameCorpusSettings,
    seed: int,
) -> None:
    row_counts = RowCounts()
    texts = [
        text
        for source in sources
        for text in read_frame_corpus(source, span_agreement, row_counts, FRAME_NUMBERS)
    ]
    split_by_group = split_groups((text.group for text in texts), frame_corpus.model_dump(), seed)
    for name, path in {"train": train, "dev": dev, "test": test}.items():
        write_records(path, (text for text in texts if split_by_group[text.group] == name))
    write_record(row_counts_file, row_counts)
