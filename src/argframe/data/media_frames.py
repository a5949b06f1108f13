"""Filtered Media-Frames: the spans to which two different coders gave the same frame."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from pydantic import BaseModel, Field

from argframe.data.files import File
from argframe.data.labelled_texts import LabelledText
from argframe.data.settings import SpanAgreement
from argframe.row_counts import RowCounts
from argframe.text import collapse_whitespace, normalise_text

FRAME_CODES = range(1, 16)
PRIMARY_SUFFIX = 2
"""The code N.2 gives the frame of the whole article; its span is only the word PRIMARY."""
PAPER_ISSUES = {"immigration", "smoking", "samesex"}
LATER_ISSUES = {"climate", "deathpenalty", "guncontrol", "police"}
"""Added to the corpus after version 2."""

Span = tuple[int, int]


class Mark(BaseModel):
    start: int
    end: int
    code: float = Field(allow_inf_nan=False)


class Annotations(BaseModel):
    framing: dict[str, list[Mark]] = Field(default_factory=dict)


class Article(BaseModel):
    text: str | None = None
    """Absent from the public annotation files, because it is licensed."""
    irrelevant: float | None = None
    annotations: Annotations = Field(default_factory=Annotations)


class CodedSpan(NamedTuple):
    coder: str
    span: Span


def find_later_issue_files(files: Sequence[File]) -> list[File]:
    """The files of `LATER_ISSUES`, if `files` is a copy of the corpus: it has all of `PAPER_ISSUES`."""
    issues = [_get_issue(file) for file in files]
    if not PAPER_ISSUES.issubset(issues):
        return []
    return [file for file, issue in zip(files, issues, strict=True) if issue in LATER_ISSUES]


def drop_article(article: Article, reason: str, row_counts: RowCounts) -> None:
    mark_count = sum(map(len, article.annotations.framing.values()))
    row_counts.read += mark_count
    row_counts.record_dropped(reason, mark_count)


def find_agreed_spans(
    key: str, article: Article, agreement: SpanAgreement, row_counts: RowCounts
) -> list[LabelledText]:
    """The article's agreed spans, in reading order. Each coder's mark is one row in `row_counts`."""
    if not (text := article.text):
        drop_article(article, "the article has no text", row_counts)
        return []
    agreed_spans: list[tuple[Span, int]] = []
    for frame, marks in _group_marks_by_frame(article, len(text), row_counts).items():
        agreeing_indices: set[int] = set()
        intersections: set[Span] = set()
        for first_index, second_index, span in _find_agreements(marks, agreement):
            if normalise_text(text[slice(*span)]):
                agreeing_indices |= {first_index, second_index}
                intersections.add(span)
        spans = _merge_spans(intersections) if agreement == "overlap" else sorted(intersections)
        row_counts.record_dropped("no second coder agrees", len(marks) - len(agreeing_indices))
        row_counts.record_dropped(
            "merged with the mark that it agrees with", len(agreeing_indices) - len(spans)
        )
        agreed_spans += [(span, frame) for span in spans]
    return [
        LabelledText(
            id=f"{key}:{start}-{end}:{frame}",
            text=collapse_whitespace(text[start:end]),
            label=frame,
            group=key,
        )
        for (start, end), frame in sorted(agreed_spans)
    ]


def _get_issue(file: File) -> str:
    issue = re.sub(r"[\W_]|labeled", "", file.stem.lower())
    return "smoking" if issue == "tobacco" else issue


def _group_marks_by_frame(
    article: Article, text_length: int, row_counts: RowCounts
) -> dict[int, list[CodedSpan]]:
    by_frame = defaultdict(list)
    for coder, marks in article.annotations.framing.items():
        for mark in marks:
            row_counts.read += 1
            frame, suffix = divmod(round(mark.code * 10), 10)
            if article.irrelevant:
                row_counts.record_dropped("the article is marked irrelevant")
            elif frame not in FRAME_CODES:
                row_counts.record_dropped("the code is not a frame")
            elif suffix == PRIMARY_SUFFIX:
                row_counts.record_dropped("the primary frame of the article, not a span")
            elif not 0 <= mark.start < mark.end <= text_length:
                row_counts.record_dropped("the span is empty or outside the text")
            else:
                by_frame[frame].append(CodedSpan(coder, (mark.start, mark.end)))
    return by_frame


def _find_agreements(marks: list[CodedSpan], agreement: SpanAgreement) -> Iterator[tuple[int, int, Span]]:
    """The indices of each pair of marks that agree, and the intersection of their spans."""
    for (first_index, first), (second_index, second) in combinations(enumerate(marks), 2):
        start, end = max(first.span[0], second.span[0]), min(first.span[1], second.span[1])
        agree = first.span == second.span if agreement == "identical" else start < end
        if agree and first.coder != second.coder:
            yield first_index, second_index, (start, end)


def _merge_spans(spans: set[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
