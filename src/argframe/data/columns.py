"""Match a table's header to the columns that a reader expects."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from argframe.errors import InputError
from argframe.text import fold_case

ID_ALIAS = {"argument_id": "id"}
SYNONYMS = {
    "topic": ("motion", "issue", "subject", "debate", "question"),
    "premise": ("evidence", "reason", "argument", "grounds", "justification", "rationale", "premise_text"),
    "conclusion": ("claim", "thesis", "conclusion_text", "claim_text"),
    "stance": ("position", "side", "polarity"),
    "frame": ("aspect", "framing"),
    "validity": ("valid",),
    "novelty": ("novel",),
    "text": ("sentence", "content", "body", "comment", "message", "post", "tweet", "utterance", "statement"),
    "phrase": ("term", "expression", "collocation"),
    "word": ("term", "lemma"),
    "label": ("class", "category"),
    "id": ("identifier",),
    "thread": ("thread_id", "conversation_id"),
}
"""The plural of each name and of each synonym is also accepted."""


def normalise_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", fold_case(name).strip())


def list_spellings(name: str) -> list[str]:
    return [synonym + ending for synonym in (name, *SYNONYMS.get(name, ())) for ending in ("", "s")]


KNOWN_NAMES = frozenset(spelling for name in SYNONYMS for spelling in list_spellings(name))


class Columns:
    """`aliases` count as exact names. Synonyms apply only if a required column has no exact name."""

    def __init__(self, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, str]) -> None:
        self.required = required
        self.names = (*required, *optional)
        exact = {name: name for name in self.names} | dict(aliases)
        self._exact = {normalise_name(spelling): name for spelling, name in exact.items()}
        self._synonyms = {
            synonym: name for spelling, name in self._exact.items() for synonym in list_spellings(spelling)
        }

    def match_header(self, header: Sequence[str]) -> dict[str, list[int]]:
        """For each column in `header`, the indices of the cells that may name it."""
        exact = _find_indices(header, self._exact)
        return exact if self._is_complete(exact) else _find_indices(header, self._synonyms) | exact

    def has_exact_names(self, header: Sequence[str]) -> bool:
        return self._is_complete(_find_indices(header, self._exact))

    def score_header(self, header: Sequence[str]) -> tuple[bool, int, bool]:
        """A sort key: the row with the highest one is the header."""
        return self.has_exact_names(header), len(self.match_header(header)), any(header)

    def resolve_indices(self, location: str, header: Sequence[str]) -> dict[str, int]:
        """The index of each column. Raises InputError if one is ambiguous, or required and missing."""
        matches = self.match_header(header)
        for name, indices in matches.items():
            if len(indices) > 1:
                candidates = " and ".join(repr(header[index].strip()) for index in indices)
                raise InputError(
                    f"{location}: the columns {candidates} could each be {name!r}. "
                    f"Name one of them {name}, and rename or remove the rest."
                )
        if missing := [name for name in self.required if name not in matches]:
            header_names = ", ".join(filter(None, map(str.strip, header)))[:200] or "nothing"
            raise InputError(
                f"{location}: no column named {', '.join(missing)} (found: {header_names}). "
                f"The table needs a header with {', '.join(self.required)}."
            )
        return {name: index for name, [index] in matches.items()}

    def select_cells(self, cells: Sequence[str], indices: Mapping[str, int]) -> dict[str, str]:
        """The cells by column name. An absent column is empty."""
        present_cells = {name: cells[index] for name, index in indices.items() if index < len(cells)}
        return dict.fromkeys(self.names, "") | present_cells

    def _is_complete(self, matches: Mapping[str, list[int]]) -> bool:
        return all(name in matches for name in self.required)


def _find_indices(header: Sequence[str], names: Mapping[str, str]) -> dict[str, list[int]]:
    indices = defaultdict(list)
    for index, cell in enumerate(header):
        if name := names.get(normalise_name(cell)):
            indices[name].append(index)
    return dict(indices)
