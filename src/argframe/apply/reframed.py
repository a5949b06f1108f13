"""Assemble a text's result from the rewrites of its sentences, with offsets into its source."""

from collections.abc import Iterator, Sequence

from argframe.apply.documents import PreparedText, describe_protected_spans
from argframe.apply.records import Reframed
from argframe.data.marked import Span
from argframe.reframing.documents.passages import Passage
from argframe.reframing.documents.selection import Selection
from argframe.reframing.documents.source_edits import contains_markup, map_edits
from argframe.reframing.edits import (
    Alternative,
    Edit,
    Rewrite,
    apply_edits,
    overlaps_previous_edits,
    shift_edits,
)
from argframe.reframing.suggestions import Suggestion

NOTHING_TO_CHANGE = "Nothing to change."


def assemble_result(prepared: PreparedText, selection: Selection, rewrites: Sequence[Rewrite]) -> Reframed:
    edits: list[Edit] = []
    entailments, suggestions, notes = [], [], describe_protected_spans(selection)
    for passage, rewrite in zip(selection.passages, rewrites, strict=True):
        for span in passage.spans:
            alternatives = list(
                _map_alternatives(prepared, passage, rewrite.get_alternatives(passage.marked, span))
            )
            suggestions.append(
                Suggestion(**dict(selection.describe_span(passage, span)), alternatives=alternatives)
            )
            first = alternatives[0] if alternatives and alternatives[0].is_safe else None
            if first and not overlaps_previous_edits(first.edits[0], edits):
                edits += first.edits
                entailments.append(rewrite.entailment if first.acceptability is None else first.acceptability)
            else:
                notes.append(_describe_unedited_span(passage, span, rewrite))
    return Reframed(
        id=prepared.id,
        text=prepared.text,
        reframed=apply_edits(prepared.text, edits),
        edits=edits,
        entailment=min((score for score in entailments if score is not None), default=None),
        notes=notes if suggestions or notes else [NOTHING_TO_CHANGE],
        suggestions=suggestions,
    )


def _map_alternatives(
    prepared: PreparedText, passage: Passage, alternatives: Sequence[Alternative]
) -> Iterator[Alternative]:
    """Omit those that would change the markup or a protected character."""
    for alternative in alternatives:
        prose, prose_edits = prepared.document.prose, shift_edits(alternative.edits, passage.start)
        # A deletion that also changes its neighbours would move one of them into the deleted word's markup.
        if not alternative.text and any(edit.after and contains_markup(prose, edit) for edit in prose_edits):
            continue
        if edits := map_edits(prose, prose_edits):
            yield alternative.model_copy(update={"edits": shift_edits(edits, -prepared.extent[0])})


def _describe_unedited_span(passage: Passage, span: Span, rewrite: Rewrite) -> str:
    cause = f": the model's reply was {rewrite.failures[span]}" if span in rewrite.failures else ""
    return f'No safe change for "{passage.text[slice(*span)]}"{cause}.'
