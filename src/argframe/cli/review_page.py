"""Render a document and its suggestions as one offline page on which an editor accepts or rejects them.

The page receives the source as segments, split wherever a span or an edit starts or ends. So it needs no
character offsets, which differ between Python and JavaScript, and two edits overlap if they share a segment.
"""

import json
from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from pathlib import PurePath

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from argframe.data.marked import LINE_BREAK
from argframe.locations import locate_resource
from argframe.reframing.suggestions import Suggestion


def render_review_page(
    name: str,
    source: str,
    suggestions: Sequence[Suggestion],
    notes: Sequence[str] = (),
    with_bom: bool = False,
) -> str:
    """`name` is the document's file name. `with_bom` prepends a byte order mark to the saved file."""
    suggestions = sorted(suggestions, key=lambda suggestion: (suggestion.start, suggestion.end))
    for suggestion in suggestions:
        _validate_offsets(source, suggestion)
    boundaries = _find_boundaries(source, suggestions)
    content = {
        "segments": [source[start:end] for start, end in pairwise(boundaries)],
        "suggestions": [_serialize_suggestion(suggestion, boundaries) for suggestion in suggestions],
    }
    path = PurePath(name)
    review = content | {
        "name": name,
        "notes": list(notes),
        "output_name": f"{path.stem}.reframed{path.suffix}",
        "with_bom": with_bom,
        "storage_key": f"argframe/review/{_compute_digest(json.dumps(content))}",
    }
    resource_directory = locate_resource("review")
    script = (resource_directory / "page.js").read_text(encoding="utf-8")
    style = (resource_directory / "style.css").read_text(encoding="utf-8")
    templates = Environment(
        loader=FileSystemLoader(resource_directory), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["digest"] = _compute_digest
    return templates.get_template("page.html").render(review=review, script=script, style=style)


def _validate_offsets(source: str, suggestion: Suggestion) -> None:
    """Raise ValueError for offsets with which the page would save a corrupt text."""
    ranges = [(suggestion.start, suggestion.end)]
    for alternative in suggestion.alternatives:
        edits = sorted(alternative.edits, key=lambda edit: (edit.start, edit.end))
        ranges += [(edit.start, edit.end) for edit in edits]
        if any(left.end > right.start or left.start == right.end for left, right in pairwise(edits)):
            raise ValueError(f"The edits of one alternative overlap: {edits}.")
        for edit in edits:
            if (actual := source[edit.start : edit.end]) != edit.before:
                raise ValueError(f"The source has {actual!r} at the offsets of {edit!r}.")
    for start, end in ranges:
        if not 0 <= start <= end <= len(source):
            raise ValueError(f"The range {start}:{end} is invalid in a source of length {len(source)}.")


def _find_boundaries(source: str, suggestions: Sequence[Suggestion]) -> list[int]:
    """Return the sorted segment offsets. An insertion's offset occurs twice, to form an empty segment."""
    ranges = [(suggestion.start, suggestion.end) for suggestion in suggestions] + [
        (edit.start, edit.end)
        for suggestion in suggestions
        for alternative in suggestion.alternatives
        for edit in alternative.edits
    ]
    offsets = {0, len(source)}.union(*ranges, (match.end() for match in LINE_BREAK.finditer(source)))
    return sorted([*offsets, *{start for start, end in ranges if start == end}])


def _serialize_suggestion(suggestion: Suggestion, boundaries: Sequence[int]) -> dict[str, object]:
    """Return the fields of `suggestion`, with each `start` and `end` as a segment index."""
    fields = suggestion.model_dump()
    for span in [fields, *(edit for alternative in fields["alternatives"] for edit in alternative["edits"])]:
        # For an empty range, the two indices are in descending order.
        span["start"], span["end"] = sorted(
            [bisect_right(boundaries, span["start"]) - 1, bisect_left(boundaries, span["end"])]
        )
    return fields


def _compute_digest(text: str) -> str:
    """Return the SHA-256 digest in Base64, as a content security policy requires."""
    return b64encode(sha256(text.encode()).digest()).decode()
