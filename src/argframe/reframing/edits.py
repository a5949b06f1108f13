"""Represent a rewritten text as edits of its input, so that all other characters are preserved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from argframe.data.marked import MarkedText, Span
from argframe.records import Record
from argframe.reframing.span_words import find_word_spans
from argframe.text import split_words


class Edit(Record):
    start: int
    end: int
    """Character offsets into the input."""
    before: str
    after: str


class Alternative(Record):
    text: str
    """The replacement wording. The empty string is a deletion."""
    edits: list[Edit]
    """What to apply, as offsets into the source. An edit may lie outside the span, as "a" to "an" does."""
    acceptability: float | None
    """The verifier's estimate that the meaning is kept, from 0 to 1."""
    loadedness: float | None
    """The detector's score for the new wording, from 0 to 1."""
    is_safe: bool


@dataclass(frozen=True)
class Rewrite:
    edits: Sequence[Edit] = ()
    entailment: float | None = None
    """The minimum over all edits. None if there is no edit or no entailment check."""
    alternatives: Mapping[Span, Sequence[Alternative]] = field(default_factory=dict)
    """By span, from a system that scores several wordings."""
    failures: Mapping[Span, str] = field(default_factory=dict)
    """Why an instruction model's reply for a span is unusable."""

    def get_alternatives(self, item: MarkedText, span: Span) -> Sequence[Alternative]:
        """Without `alternatives`, the only one has the edits that are nearer to `span` than to any other."""

        def find_nearest_span(edit: Edit) -> Span:
            return min(item.spans, key=lambda other: max(other[0] - edit.end, edit.start - other[1]))

        if self.alternatives:
            return self.alternatives.get(span, ())
        edits = [edit for edit in self.edits if find_nearest_span(edit) == span]
        start, end = (
            min([span[0], *(edit.start for edit in edits)]),
            max([span[1], *(edit.end for edit in edits)]),
        )
        wording = apply_edits(item.text[start:end], shift_edits(edits, -start)).strip()
        return (
            [Alternative(text=wording, edits=edits, acceptability=None, loadedness=None, is_safe=True)]
            if edits
            else []
        )


def find_edits(text: str, rewritten: str) -> list[Edit]:
    """Return the edits that give `text` the words of `rewritten`, ignoring case, spacing and punctuation."""
    old, new = find_word_spans(text), find_word_spans(rewritten)
    edits = []
    for old_range, new_range in _find_changed_ranges(
        _extract_words(text, old), _extract_words(rewritten, new)
    ):
        runs = [(old_range, new_range)]
        if len(old_range) == len(new_range):
            runs = [(range(i, i + 1), range(j, j + 1)) for i, j in zip(old_range, new_range, strict=True)]
        for removed, added in runs:
            after = rewritten[new[added[0]][0] : new[added[-1]][1]] if added else ""
            edits.append(_create_edit(text, old, removed, after))
    return edits


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    for edit in reversed(edits):
        text = text[: edit.start] + edit.after + text[edit.end :]
    return text


def shift_edits(edits: Sequence[Edit], offset: int) -> list[Edit]:
    return [
        edit.model_copy(update={"start": edit.start + offset, "end": edit.end + offset}) for edit in edits
    ]


def overlaps_previous_edits(edit: Edit, previous_edits: Sequence[Edit]) -> bool:
    """Whether `edit` starts before the end of `previous_edits`, which are in text order."""
    return bool(previous_edits) and edit.start < previous_edits[-1].end


def split_diff(text: str, edits: Sequence[Edit]) -> Iterator[tuple[str, str]]:
    """The text and its edits in reading order, each piece as `same`, `removed` or `added`."""
    position = 0
    for edit in edits:
        pieces = [("same", text[position : edit.start]), ("removed", edit.before), ("added", edit.after)]
        yield from (piece for piece in pieces if piece[1])
        position = edit.end
    yield "same", text[position:]


def splice_words(text: str, rewritten: str) -> str:
    """The words of `rewritten` in the casing, spacing and punctuation of `text`."""
    return apply_edits(text, find_edits(text, rewritten)) if find_word_spans(rewritten) else ""


def find_removed_words(text: str, rewritten: str) -> list[Span]:
    """The words of `text` that have no counterpart in `rewritten`."""
    old = find_word_spans(text)
    differences = _find_changed_ranges(
        _extract_words(text, old), _extract_words(rewritten, find_word_spans(rewritten))
    )
    return [old[index] for old_range, _ in differences for index in old_range]


def match_case(original: str, replacement: str) -> str:
    if original.isupper() and len(original) > 1:
        return replacement.upper()
    return replacement[:1].upper() + replacement[1:] if original[:1].isupper() else replacement


def _extract_words(text: str, spans: Sequence[Span]) -> list[str]:
    return ["".join(split_words(text[start:end])) for start, end in spans]


def _find_changed_ranges(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    """Yield the index ranges in `old` and `new` between the blocks of a longest common subsequence."""
    i = j = 0
    for block in Indel.opcodes(old, new).as_matching_blocks():
        if block.a > i or block.b > j:
            yield range(i, block.a), range(j, block.b)
        i, j = block.a + block.size, block.b + block.size


def _create_edit(text: str, spans: Sequence[Span], removed: range, after: str) -> Edit:
    if removed:
        start, end = spans[removed[0]][0], spans[removed[-1]][1]
        after = match_case(text[start:end], after)
        # A deletion includes one adjacent space.
        if not after and text[start - 1 : start] == " ":
            start -= 1
        elif not after and text[end : end + 1] == " ":
            end += 1
    elif removed.start > 0:
        start = end = spans[removed.start - 1][1]
        after = f" {after}"
    else:
        start = end = spans[0][0] if spans else 0
        after = f"{after} "
    return Edit(start=start, end=end, before=text[start:end], after=after)
