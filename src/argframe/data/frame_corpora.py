"""Read texts with a generic frame from Media Frames, FrAC, the forum corpus or the tweets."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from argframe.data.files import File, describe_first_error, list_files, read_text
from argframe.data.labelled_texts import LabelledText
from argframe.data.media_frames import (
    FRAME_CODES,
    Article,
    drop_article,
    find_agreed_spans,
    find_later_issue_files,
)
from argframe.data.settings import SpanAgreement
from argframe.data.tables import TABLE_SUFFIXES, read_table
from argframe.errors import InputError
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace, normalise_text

Sentence = tuple[str, list[int]]
"""A text and its frames."""

TWEET_FRAMES = dict(enumerate([1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 6, 14], start=1))
"""The frame of each code of the congressional tweets. Their codes above 14 are no generic frames."""
MAX_TWEET_CODE = 17


class ForumPart(BaseModel):
    seq: list[str]
    label: list[list[int]]
    labelset: list[int] = []


def read_frame_corpus(
    source: Path, agreement: SpanAgreement, row_counts: RowCounts, names: Mapping[str, int] | None = None
) -> list[LabelledText]:
    """Read a file, or each corpus in a directory. A label is a frame number or, in a table, in `names`."""
    texts: dict[tuple[str, str], LabelledText] = {}
    files = _list_corpus_files(source)
    later_issue_files = find_later_issue_files(files)
    for file in files:
        for text in _read_file(
            file, agreement, names or {}, row_counts, is_later_issue=file in later_issue_files
        ):
            if (text.id, text.text) in texts:
                row_counts.record_dropped("already read from another file")
            else:
                texts[text.id, text.text] = text
    if not texts:
        reasons = "".join(f"; {reason}: {count}" for reason, count in row_counts.dropped.items())
        raise InputError(
            f"{source}: holds no text with a frame (rows read: {row_counts.read}{reasons}). "
            "Give Media Frames issue files that include the articles' text, "
            "or a table with the columns sentence and label."
        )
    return list(texts.values())


def _list_corpus_files(source: Path) -> list[File]:
    files = list_files(source)
    if len(files) == 1:
        return files
    # Beside <issue>_labeled.json, Media Frames has far larger files of uncoded and repeated articles.
    labelled = {file.name for file in files if file.name.endswith("_labeled.json")}
    issues = tuple(name.removesuffix("labeled.json") for name in labelled)
    return [
        file
        for file in files
        if file.name.lower().endswith((".json", *TABLE_SUFFIXES))
        and (file.name in labelled or not file.name.startswith(issues))
    ]


def _read_file(
    file: File,
    agreement: SpanAgreement,
    names: Mapping[str, int],
    row_counts: RowCounts,
    *,
    is_later_issue: bool,
) -> Iterator[LabelledText]:
    content = "" if file.suffix.lower() in TABLE_SUFFIXES else read_text(file)
    if file.suffix.lower() != ".json" and not content.lstrip().startswith(("{", "[")):
        yield from _filter_single_frame_texts(file, _read_table_sentences(file, names), row_counts)
        return
    try:
        document = json.loads(content)
        if parts := _select_entries_with("seq", document):
            forum = TypeAdapter(dict[str, ForumPart]).validate_python(parts)
            yield from _filter_single_frame_texts(file, _read_forum_sentences(file, forum), row_counts)
        elif _select_entries_with("annotations", document):
            for key, article in TypeAdapter(dict[str, Article]).validate_python(document).items():
                if is_later_issue:
                    drop_article(article, "not one of the paper's three issues", row_counts)
                else:
                    yield from find_agreed_spans(key, article, agreement, row_counts)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file}, line {error.lineno}: broken JSON ({error.msg}). Repair the file or copy it again."
        ) from error
    except ValidationError as error:
        raise InputError(f"{file}, at {describe_first_error(error)}. Repair or remove that entry.") from error


def _select_entries_with(field: str, document: Any) -> dict[str, Any]:
    entries = document.items() if isinstance(document, dict) else ()
    return {key: entry for key, entry in entries if isinstance(entry, dict) and field in entry}


def _read_table_sentences(file: File, names: Mapping[str, int]) -> Iterator[Sentence]:
    frames = {str(number): number for number in FRAME_CODES} | dict(names)
    for row in read_table(file, ("sentence", "label"), aliases={"text": "sentence", "frame": "label"}):
        yield row["sentence"], [row.parse_choice("label", frames)] if row["label"] else []


def _read_forum_sentences(file: File, parts: dict[str, ForumPart]) -> Iterator[Sentence]:
    has_tweet_codes = any(max(part.labelset, default=0) == MAX_TWEET_CODE for part in parts.values())
    for name, part in parts.items():
        if len(part.seq) != len(part.label):
            raise InputError(
                f"{file}, at {name}: {len(part.seq)} sentences but {len(part.label)} labels. "
                "Give each sentence one list of labels."
            )
        for index, (sentence, frames) in enumerate(zip(part.seq, part.label, strict=True)):
            if has_tweet_codes:
                frames = [TWEET_FRAMES[code] for code in frames if code in TWEET_FRAMES]
            if not set(frames) <= set(FRAME_CODES):
                raise InputError(f"{file}, at {name}/label/{index}: {frames} is no frame. Write 1 to 15.")
            yield _detokenise_sentence(sentence), frames


def _detokenise_sentence(sentence: str) -> str:
    sentence = re.sub(r'" ([^"]*?) "', r'"\1"', sentence)
    sentence = re.sub(r" (?=[,;:?!%)\]]|\.(?!\d)|(?:n't|'s|'re|'m|'ve|'ll|'d)\b)", "", sentence)
    return re.sub(r"(?<=[(\[$]) ", "", sentence)


def _filter_single_frame_texts(
    file: File, sentences: Iterator[Sentence], row_counts: RowCounts
) -> Iterator[LabelledText]:
    for number, (sentence, frames) in enumerate(sentences, start=1):
        row_counts.read += 1
        if not (words := normalise_text(sentence)):
            row_counts.record_dropped("no words")
        elif len(set(frames)) != 1:
            row_counts.record_dropped("several frames" if frames else "no frame")
        else:
            text = collapse_whitespace(sentence)
            yield LabelledText(id=f"{file.stem}:{number}", text=text, label=frames[0], group=words)
