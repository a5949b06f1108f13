"""Look up a word's emotions."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from simplemma import lemmatize

from argframe.data.lexicon import LexiconEntry
from argframe.records import read_records


class Lexicon:
    def __init__(self, entries: Iterable[LexiconEntry]) -> None:
        self._emotions = {entry.word: frozenset(entry.emotions) for entry in entries}

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls(read_records(path, LexiconEntry))

    def get_emotions(self, word: str) -> frozenset[str]:
        """Return the emotions of `word`, ignoring case, or else those of its lemma."""
        return next(filter(None, map(self._emotions.get, list_headwords(word))), frozenset())


def list_headwords(word: str) -> Iterator[str]:
    """Yield the lookup keys of `word`: its lower-case form without a possessive, then its lemma."""
    word = word.lower().replace("’", "'").removesuffix("'s")
    yield word
    yield lemmatize(word, lang="en").lower()
