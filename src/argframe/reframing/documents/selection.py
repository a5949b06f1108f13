"""Select the spans to replace in a part of a document: its marks or, without any, the detected spans."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from argframe.data.marked import Span
from argframe.data.prose import Region
from argframe.reframing.documents.document import Document
from argframe.reframing.documents.passages import Passage
from argframe.reframing.documents.source_edits import split_runs
from argframe.reframing.finders import SpanFinder
from argframe.reframing.suggestions import DetectedSpan


@dataclass(frozen=True)
class Selection:
    document: Document
    extent: Span
    """The part's range in the document's source."""
    passages: list[Passage]
    detected: dict[Span, DetectedSpan]
    """By range of the prose. Empty if the part has marks."""

    def describe_span(self, passage: Passage, span: Span) -> DetectedSpan:
        """One of the spans of `passage`, with offsets into the part's source."""
        prose, (first, last) = self.document.prose, (passage.start + offset for offset in span)
        start, end = prose.get_source_span(first, last)
        origin = next((found for (a, b), found in self.detected.items() if a < last and first < b), None)
        return DetectedSpan(
            start=start - self.extent[0],
            end=end - self.extent[0],
            text=prose.source[start:end],
            score=origin and origin.score,
            category=origin.category if origin else "marked",
        )

    def find_protected_spans(self) -> Iterator[tuple[Region, str]]:
        """Yield the region and text of each span that `passages` lacks, wholly or in part."""
        for start, end in self.document.get_marks(self.extent) or self.detected:
            if region := self.document.get_protection(start, end):
                yield region, self.document.prose.text[start:end]


def select_document_spans(parts: Sequence[tuple[Document, Span]], finder: SpanFinder) -> list[Selection]:
    """`parts` are documents with an extent in each. The finder reads all unmarked ones in one batch."""
    unmarked = [
        document.get_prose_text(extent) for document, extent in parts if not document.get_marks(extent)
    ]
    found = iter(finder.find_spans(unmarked) if unmarked else ())
    selections = []
    for document, extent in parts:
        marks, offset = document.get_marks(extent), document.prose.get_index(extent[0])
        detected = {} if marks else {(offset + span.start, offset + span.end): span for span in next(found)}
        passages = document.find_passages(extent, marks or list(detected))
        selections.append(Selection(document, extent, passages, detected))
    return selections


def find_editable_spans(texts: Sequence[str], finder: SpanFinder) -> list[tuple[Span, ...]]:
    """The spans of each text's editable prose, as offsets into that text."""
    return [
        tuple(
            selection.document.prose.get_source_span(*run)
            for passage in selection.passages
            for start, end in passage.spans
            for run in split_runs(selection.document.prose, passage.start + start, passage.start + end)
        )
        for selection in select_document_spans([(Document(text), (0, len(text))) for text in texts], finder)
    ]
