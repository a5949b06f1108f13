"""Map edits of the prose to edits of its source that keep the markup and the line breaks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from argframe.data.marked import LINE_BREAK, Span
from argframe.data.prose import Prose, Region
from argframe.reframing.edits import Edit

MARKUP_CHARACTER = re.compile(r"[\\`*_~\[\]<>|\r\n]")


def map_edits(prose: Prose, edits: Sequence[Edit]) -> list[Edit] | None:
    """Return None if any of `edits` would change a protected character or the markup."""
    source_edits: list[Edit] = []
    for edit in edits:
        if MARKUP_CHARACTER.findall(edit.after) not in ([], MARKUP_CHARACTER.findall(edit.before)):
            return None
        candidates = (
            [part for part in parts if part] for parts in _propose_source_edits(prose, edit) if all(parts)
        )
        if (parts := next(candidates, None)) is None:
            return None
        source_edits += [part for part in parts if part.before != part.after]
    return source_edits if all(a.end <= b.start for a, b in pairwise(source_edits)) else None


def contains_markup(prose: Prose, edit: Edit) -> bool:
    """Whether the source of the range that `edit` replaces differs from its prose, other than in spacing."""
    return prose.source[slice(*prose.get_source_span(edit.start, edit.end))].split() != edit.before.split()


def split_runs(prose: Prose, start: int, end: int) -> list[Span]:
    """The maximal runs of words in a range of the prose that have no markup or line break between them."""
    runs: list[Span] = []
    for word in re.compile(r"\S+").finditer(prose.text, start, end):
        is_continued = runs and _is_verbatim(prose, runs[-1][1] - 1, word.start() + 1)
        runs.append((runs.pop()[0] if is_continued else word.start(), word.end()))
    return runs


def _propose_source_edits(prose: Prose, edit: Edit) -> Iterator[list[Edit | None]]:
    """Yield ways to apply `edit`, in order of preference. A part that cannot be applied is None."""
    if edit.start == edit.end:
        yield [_insert_text(prose, edit.start, edit.after)]
        return
    runs, words = split_runs(prose, edit.start, edit.end), edit.after.split()
    if len(runs) == 1 and words:
        yield [_replace_run(prose, edit.start, edit.end, edit.after)]
        return
    if len(words) >= len(runs):
        yield list(_distribute_words(prose, runs, words))
    for first in range(len(runs) - len(words), -1, -1):
        replacements = dict(zip(runs[first:], words, strict=False))
        yield [
            _replace_run(prose, *run, replacements[run]) if run in replacements else _delete_run(prose, *run)
            for run in runs
        ]
    yield [_join_lines(prose, edit)]


def _distribute_words(prose: Prose, runs: Sequence[Span], words: Sequence[str]) -> Iterator[Edit | None]:
    """Keep each run's word count, but reserve a word for each later run. The last run gets the rest."""
    for later_count, (start, end) in zip(reversed(range(len(runs))), runs, strict=True):
        count = min(len(prose.text[start:end].split()), len(words) - later_count) if later_count else None
        yield _replace_run(prose, start, end, " ".join(words[:count]))
        words = words[count:]


def _replace_run(prose: Prose, start: int, end: int, replacement: str) -> Edit | None:
    """Markup may follow leading punctuation that the replacement repeats, as in "*word*"."""
    while start < end - 1 and replacement[:1] == prose.text[start] and not prose.text[start].isalnum():
        start, replacement = start + 1, replacement[1:]
    return _create_source_edit(prose, start, end, replacement) if _is_verbatim(prose, start, end) else None


def _delete_run(prose: Prose, start: int, end: int) -> Edit | None:
    """Delete the run and one adjacent space, unless a line or element would be empty or start with markup."""
    if prose.text[max(start - 1, 0) : start].isalnum():  # An aside with its commas. The space after it stays.
        return _replace_run(prose, start, end, "")
    if re.fullmatch(r"\S ", prose.text[max(start - 2, 0) : start]) and _is_verbatim(prose, start - 2, end):
        return _create_source_edit(prose, start - 1, end, "")
    if re.fullmatch(r" [^\W\d_]", prose.text[end : end + 2]) and _is_verbatim(prose, start, end + 2):
        return _create_source_edit(prose, start, end + 1, "")
    return None


def _insert_text(prose: Prose, index: int, text: str) -> Edit | None:
    """Insert `text` at the character before `index` if it starts with a space, and else at `index`."""
    follows = text.startswith(" ")
    anchor = index - follows
    if prose.get_region(anchor) != Region.EDITABLE:
        return None
    offset = prose.offsets[anchor] + follows
    return Edit(start=offset, end=offset, before="", after=text)


def _join_lines(prose: Prose, edit: Edit) -> Edit | None:
    """Replace across a line break. Keeping the break would leave a blank line and split the paragraph."""
    joined = _create_source_edit(prose, edit.start, edit.end, edit.after)
    if joined and LINE_BREAK.search(joined.before) and joined.before.split() == edit.before.split():
        return joined
    return None


def _is_verbatim(prose: Prose, start: int, end: int) -> bool:
    return prose.source[slice(*prose.get_source_span(start, end))] == prose.text[start:end]


def _create_source_edit(prose: Prose, start: int, end: int, after: str) -> Edit | None:
    if any(prose.get_region(index) != Region.EDITABLE for index in range(start, end)):
        return None
    first, last = prose.get_source_span(start, end)
    return Edit(start=first, end=last, before=prose.source[first:last], after=after)
