"""Word-level checks of a reframing against its spans. Case and punctuation are ignored."""

from collections import Counter
from collections.abc import Sequence

from argframe.data.marked import Span
from argframe.reframing.edits import find_removed_words
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.span_words import find_word_spans, find_words_within
from argframe.text import split_words


def is_edited(text: str, spans: Sequence[Span], reframed: str) -> bool:
    """Whether every span loses at least one word. A word that only moved does not count."""
    removed_counts = Counter(split_words(text)) - Counter(split_words(reframed))
    removed_spans = {
        (a, b)
        for a, b in find_removed_words(text, reframed)
        if removed_counts.keys() & split_words(text[a:b])
    }
    return all(removed_spans.intersection(find_words_within(text, [span])) for span in spans)


def is_intact(text: str, spans: Sequence[Span], reframed: str) -> bool:
    """Whether every unmarked word is retained, in order; "a" and "an" count as the same word."""
    marked = set(find_words_within(text, spans))
    unmarked = " ".join(text[start:end] for start, end in find_word_spans(text) if (start, end) not in marked)
    remaining = iter(_split_and_normalise_articles(reframed))
    return all(word in remaining for word in _split_and_normalise_articles(unmarked))


def find_added_emotions(text: str, reframed: str, lexicon: Lexicon) -> set[str]:
    added_words = Counter(split_words(reframed)) - Counter(split_words(text))
    return {emotion for word in added_words for emotion in lexicon.get_emotions(word)}


def _split_and_normalise_articles(text: str) -> list[str]:
    return ["a" if word == "an" else word for word in split_words(text)]
