"""Compare detected spans and edits with what people marked and rated."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from argframe.data.marked import Span
from argframe.data.substitutes import RatedTarget
from argframe.data.warriner import Affect
from argframe.reframing.edits import apply_edits
from argframe.reframing.lexicon import list_headwords
from argframe.reframing.replacement import create_replacement_edit
from argframe.reframing.span_words import merge_spans
from argframe.text import split_words


def count_span_matches(text: str, found: Sequence[Span], marked: Sequence[Span]) -> dict[str, float]:
    """Adjacent words form one span. A span counts as matched if it overlaps one of the other side."""
    found, marked = merge_spans(text, found), merge_spans(text, marked)
    return {
        "found": len(found),
        "found_and_marked": _count_overlapping(found, marked),
        "marked": len(marked),
        "marked_and_found": _count_overlapping(marked, found),
    }


def rate_reframing(target: RatedTarget, reframed: str, norms: Mapping[str, Affect]) -> dict[str, float]:
    """A reframing is rated if it has the words of the text with one of the rated substitutes."""
    old, new = split_words(target.text), split_words(reframed)

    def substitute_form(form: str) -> str:
        return apply_edits(target.text, [create_replacement_edit(target.text, target.spans[0], form)])

    matches = [
        substitute
        for substitute in target.substitutes
        for form in substitute.forms
        if new != old and new == split_words(substitute_form(form))
    ]
    before, after = (
        _look_up_affect([word for word in words if words.count(word) > others.count(word)], norms)
        for words, others in ((old, new), (new, old))
    )
    return {
        "edited": old != new,
        "rated": bool(matches),
        "accepted": bool(matches) and fmean(match.acceptance for match in matches) > 0.5,
        "has_norms": bool(before and after),
        "valence_change": after.valence - before.valence if before and after else 0,
        "arousal_change": after.arousal - before.arousal if before and after else 0,
    }


def _count_overlapping(spans: Sequence[Span], others: Sequence[Span]) -> int:
    return sum(any(start < last and first < end for first, last in others) for start, end in spans)


def _look_up_affect(words: Sequence[str], norms: Mapping[str, Affect]) -> Affect | None:
    """The mean over the words that have norms, or whose lemmas do."""
    entries = (next(filter(None, map(norms.get, list_headwords(word))), None) for word in words)
    known = list(filter(None, entries))
    return Affect(*map(fmean, zip(*known, strict=True))) if known else None
