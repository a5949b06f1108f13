from pathlib import Path

from argframe.data.arguments import FramedArgument
from argframe.data.frames import get_frame_label
from argframe.data.labelled_texts import LabelledText
from argframe.models.records import Example
from argframe.records import read_records, write_records


def main(
    train_texts: Path,
    dev_texts: Path,
    test_texts: Path,
    train: Path,
    dev: Path,
    test: Path,
    weakly_labelled: Path | None = None,
) -> None:
    arguments = read_records(weakly_labelled, FramedArgument) if weakly_labelled else []
    weak_examples = [
        Example(text=argument.conclusion, target=get_frame_label(argument.mapped_frame))
        for argument in arguments
        if argument.frame
    ]
    write_records(train, read_examples(train_texts) + weak_examples)
    write_records(dev, read_examples(dev_texts))
    write_records(test, read_examples(test_texts))


def read_examples(path: Path) -> list[Example]:
    return [
        Example(text=text.text, target=get_frame_label(text.label))
        for text in read_records(path, LabelledText)
    ]
