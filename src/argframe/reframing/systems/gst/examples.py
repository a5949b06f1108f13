"""The delete and retrieve steps of the Generative Style Transformer baseline (section 5.1)."""

import math
import random
from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import pairwise_distances_argmin

from argframe.data.marked import Span
from argframe.records import Record
from argframe.reframing.settings import AttributeSettings
from argframe.text import split_words


class StyledSentence(Record):
    id: str
    attributes: list[str]
    """Its words that have the target emotion."""
    content: str
    sentence: str


def delete_spans(text: str, spans: Sequence[Span]) -> str:
    for start, end in reversed(spans):
        text = text[:start].removesuffix(" ") + text[end:]
    return text.strip()


def perturb_attributes(attributes: Sequence[str], settings: AttributeSettings, seed: int) -> list[str]:
    if len(attributes) <= settings.keep_all_up_to:
        return list(attributes)
    return random.Random(seed).sample(attributes, math.ceil(round(settings.share * len(attributes), 9)))


def retrieve_attributes(contents: Sequence[str], corpus: Sequence[StyledSentence]) -> list[list[str]]:
    """For each content, the attributes of the sentence whose content is nearest by TF-IDF."""
    vectorizer = TfidfVectorizer(analyzer=split_words)
    corpus_vectors = vectorizer.fit_transform([item.content for item in corpus])
    nearest = pairwise_distances_argmin(vectorizer.transform(contents), corpus_vectors, metric="cosine")
    return [corpus[index].attributes for index in nearest]
