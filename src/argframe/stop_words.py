"""English stop words, and the content words that remain without them."""

from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.text import split_words

STOP_WORDS = frozenset(read_yaml(locate_resource("stop-words.yaml")).split())


def extract_content_words(text: str) -> list[str]:
    return [word for word in split_words(text) if word not in STOP_WORDS]
