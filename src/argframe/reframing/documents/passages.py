"""Split a text into the sentences that contain a span."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from argframe.data.marked import MarkedText, Span


@dataclass(frozen=True)
class Passage:
    start: int
    """Its index in the document's prose."""
    text: str
    spans: tuple[Span, ...]
    """Offsets into the passage."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def marked(self) -> MarkedText:
        """The text serves as the id, so that a sentence's reframing does not depend on its position."""
        return MarkedText(id=self.text, text=self.text, spans=self.spans)

    def split_at_boundaries(self, boundaries: Iterable[int]) -> Iterator[Passage]:
        """Yield the parts that have a span, stripped of whitespace. A boundary inside a span is ignored."""
        inside_spans = {index for start, end in self.spans for index in range(start + 1, end)}
        for first, last in pairwise(sorted({0, *boundaries, len(self.text)} - inside_spans)):
            part = self.text[first:last]
            offset = last - len(part.lstrip())
            if spans := select_spans(self.spans, first, last):
                shifted = tuple((start - offset, end - offset) for start, end in spans)
                yield Passage(self.start + offset, part.strip(), shifted)


def select_spans(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    """Return the elements of the sorted `spans` that start in `range(start, end)`."""
    return spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
