"""Validate the user's texts and documents, and select their spans. `Detector` and `Reframer` share this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from argframe import artifacts
from argframe.apply.model_store import ModelStore
from argframe.apply.validation import MAX_DOCUMENT_CHARACTERS, check_text
from argframe.data.marked import LINE_BREAK, Span, parse_marks
from argframe.data.prose import Region, Syntax
from argframe.data.texts import read_phrases
from argframe.reframing.documents.document import Document
from argframe.reframing.documents.selection import Selection, select_document_spans
from argframe.reframing.finders import SpanFinder, WordDetector
from argframe.reframing.lexicon import Lexicon

REGION_NAMES = {
    Region.FOREIGN: "text that is not English",
    Region.QUOTATION: "a quotation",
    Region.ADDRESS: "an address, path, hashtag or handle",
    Region.MARKUP: "a link target or other markup",
    Region.CODE: "code",
}


@dataclass(frozen=True)
class PreparedText:
    """A validated text, or a block of a document."""

    id: str
    document: Document
    extent: Span
    """Its range in the document's source."""
    location: str
    """Its name in error messages."""

    @property
    def text(self) -> str:
        return self.document.prose.source[slice(*self.extent)]


def prepare_text(marked: str, identifier: str, location: str) -> PreparedText:
    check_text(marked, MAX_DOCUMENT_CHARACTERS, location, "text")
    text, marks = parse_marks(marked, location)
    return PreparedText(identifier, Document(text, marks), (0, len(text)), location)


def prepare_texts(texts: Iterable[str]) -> Iterator[PreparedText]:
    return (prepare_text(text, str(number), f"text {number}") for number, text in enumerate(texts, start=1))


def prepare_document(marked: str, name: str, syntax: Syntax) -> Iterator[PreparedText]:
    """Prepare each block of a document of any length. A mark affects only the block that contains it."""
    text, marks = parse_marks(marked, name, syntax)
    document = Document(text, marks, syntax)
    line_number, previous_start = 1, 0
    for number, extent in enumerate(document.split_blocks(), start=1):
        line_number += len(LINE_BREAK.findall(text, previous_start, extent[0]))
        previous_start = extent[0]
        yield PreparedText(str(number), document, extent, f"{name}, line {line_number}")


def list_finder_artifacts(store: ModelStore) -> list[str]:
    return [artifacts.FEAR_LEXICON, artifacts.SOURCE(store.config.data.phrases)]


def create_finder(
    store: ModelStore, phrases: str | Path | None, detect_words: WordDetector | None
) -> SpanFinder:
    """`phrases` is a file that replaces the store's list of partisan phrases."""
    lexicon = Lexicon.from_file(store.get_path(artifacts.FEAR_LEXICON))
    source = phrases or store.get_path(artifacts.SOURCE(store.config.data.phrases))
    return SpanFinder(lexicon, tuple(read_phrases(Path(source))), detect_words)


def select_text_spans(texts: Sequence[PreparedText], finder: SpanFinder) -> list[Selection]:
    return select_document_spans([(text.document, text.extent) for text in texts], finder)


def describe_protected_spans(selection: Selection) -> list[str]:
    """One note for each region."""
    quoted: dict[Region, list[str]] = defaultdict(list)
    for region, text in selection.find_protected_spans():
        quoted[region].append(f'"{text}"')
    return [
        f"Not changed in {REGION_NAMES[region]}: {', '.join(dict.fromkeys(texts))}."
        for region, texts in quoted.items()
    ]
