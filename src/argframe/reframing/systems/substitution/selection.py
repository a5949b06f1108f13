"""Choose among the scored wordings of a text's spans."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from argframe.data.marked import Span
from argframe.reframing.edits import Alternative, Edit, Rewrite, overlaps_previous_edits
from argframe.reframing.replacement import Replacement, create_replacement_edit
from argframe.reframing.systems.substitution.settings import BestReframingSettings

MAX_ALTERNATIVES = 3


class ScoredWording(NamedTuple):
    replacement: Replacement
    acceptability: float
    loadedness: float

    @property
    def merit(self) -> float:
        """acceptability · (1 − loadedness): the probability that it is both acceptable and neutral."""
        return self.acceptability * (1 - self.loadedness)


def select_wordings(candidates: Sequence[ScoredWording], settings: BestReframingSettings) -> Rewrite:
    """Apply each span's safe wording of the highest merit, or else its deletion, which says less.

    `candidates` are in text order.
    """
    selected: list[Alternative] = []
    alternatives: dict[Span, list[Alternative]] = {}

    def build_alternative(candidate: ScoredWording) -> Alternative:
        wording, edit = candidate.replacement.wording, create_replacement_edit(*candidate.replacement)
        return Alternative(
            text=wording,
            edits=[edit],
            acceptability=candidate.acceptability,
            loadedness=candidate.loadedness,
            is_safe=candidate.acceptability >= settings.acceptability
            and candidate.loadedness < settings.replacement_loadedness
            and not any(_conflicts_with(earlier, wording, edit) for earlier in selected),
        )

    for span, group in groupby(candidates, lambda candidate: candidate.replacement.span):
        by_merit = map(build_alternative, sorted(group, key=lambda candidate: -candidate.merit))
        alternatives[span] = sorted(by_merit, key=lambda option: (not option.is_safe, not option.text))[
            :MAX_ALTERNATIVES
        ]
        if (first := alternatives[span][0]).is_safe:
            selected.append(first)
    return Rewrite(
        [edit for alternative in selected for edit in alternative.edits],
        min((alternative.acceptability or 0 for alternative in selected), default=None),
        alternatives,
    )


def _conflicts_with(earlier: Alternative, wording: str, edit: Edit) -> bool:
    """Spans are verified independently, so "cruel and savage" could become "harsh and harsh"."""
    return overlaps_previous_edits(edit, earlier.edits) or (bool(wording) and wording == earlier.text)
