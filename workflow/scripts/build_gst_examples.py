from collections.abc import Iterator
from pathlib import Path

from argframe.records import read_records, write_record, write_records
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Pair
from argframe.reframing.span_words import find_emotion_words
from argframe.reframing.systems.gst.examples import StyledSentence, delete_spans
from argframe.row_counts import RowCounts


def main(
    train_pairs: Path,
    dev_pairs: Path,
    lexicon: Path,
    train: Path,
    dev: Path,
    row_counts_file: Path,
    emotion: str,
) -> None:
    emotion_lexicon, row_counts = Lexicon.from_file(lexicon), RowCounts()

    def build_examples(pairs: Path) -> Iterator[StyledSentence]:
        for pair in read_records(pairs, Pair):
            row_counts.read += 1
            text = pair.target
            if spans := find_emotion_words(text, emotion_lexicon, emotion):
                attributes = [text[start:end] for start, end in spans]
                yield StyledSentence(
                    id=pair.id, attributes=attributes, content=delete_spans(text, spans), sentence=text
                )
            else:
                row_counts.record_dropped(f"no word with the emotion {emotion}")

    write_records(train, build_examples(train_pairs))
    write_records(dev, build_examples(dev_pairs))
    write_record(row_counts_file, row_counts)
