"""The size limits of model inputs, and the reading and validation of the questions for `conclude`."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from argframe.apply.records import Question
from argframe.data.columns import ID_ALIAS
from argframe.data.files import find_file
from argframe.data.frames import FRAMES, parse_frame_number
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.errors import InputError

MAX_LABEL_CHARACTERS = 1_000
MAX_PREMISE_CHARACTERS = 10_000
MAX_DOCUMENT_CHARACTERS = 100_000
MAX_SPANS_PER_SENTENCE = 30


def check_text(text: str, limit: int, location: str, field_name: str) -> None:
    if len(text) > limit:
        raise InputError(
            f"{location}: the {field_name} has {len(text):,} characters, and the limit is {limit:,}."
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{location}: the {field_name} is not UTF-8, at character {error.start + 1}."
        ) from error


def check_required_text(text: str, limit: int, location: str, field_name: str) -> None:
    check_text(text, limit, location, field_name)
    if not text.strip():
        raise InputError(f"{location}: the {field_name} is empty.")


def read_questions(
    source: Path, frames: Sequence[str] = (), labels: Container[str] = ()
) -> Iterator[Question]:
    """Read the columns `topic`, `premise`, and optionally `id` and `frame`. `frames` overrides `frame`."""
    file = find_file(source, *TABLE_PATTERNS)
    question = None
    for row in read_table(file, ("topic", "premise"), ("id", "frame"), ID_ALIAS):
        row_frames = tuple(frames or filter(None, [row["frame"]]))
        question = Question(
            topic=row["topic"], premise=row["premise"], frames=row_frames, id=row["id"] or None
        )
        yield validate_question(question, row.location, labels)
    if question is None:
        raise InputError(f"{file}: has a header, but no row.")


def validate_question(question: Question, location: str, labels: Container[str] = ()) -> Question:
    """`labels` are the frame labels of the run's arguments. A number among them is a user-defined code."""
    check_required_text(question.topic, MAX_LABEL_CHARACTERS, location, "topic")
    check_required_text(question.premise, MAX_PREMISE_CHARACTERS, location, "premise")
    for frame in map(str, question.frames):
        check_required_text(frame, MAX_LABEL_CHARACTERS, location, "frame")
        if frame.strip().isdecimal() and not (parse_frame_number(frame) or frame.strip() in labels):
            raise InputError(
                f"{location}: there is no frame {frame[:20]}. Numbers run from 1 to {max(FRAMES)}."
            )
    return question
