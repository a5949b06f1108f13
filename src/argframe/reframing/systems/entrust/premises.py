"""The sentences of forum posts that are premises (section 2)."""

from collections.abc import Sequence

from argframe.data.posts import Post
from argframe.models.classifier import Classifier
from argframe.reframing.records import Sentence
from argframe.reframing.settings import PremiseSettings
from argframe.row_counts import RowCounts
from argframe.text import split_sentences, split_words


def split_posts(posts: Sequence[Post], settings: PremiseSettings, row_counts: RowCounts) -> list[Sentence]:
    """Return the sentences within the word limits. `posts` are plain text with one paragraph per line."""
    sentences = []
    for post in posts:
        texts = (text for paragraph in post.text.split("\n") for text in split_sentences(paragraph))
        for number, text in enumerate(texts, start=1):
            row_counts.read += 1
            if settings.min_words <= len(split_words(text)) <= settings.max_words:
                sentences.append(Sentence(id=f"{post.id}:{number}", thread=post.thread, text=text))
            else:
                row_counts.record_dropped(f"not {settings.min_words} to {settings.max_words} words long")
    return sentences


def filter_premises(
    candidates: Sequence[Sentence], classifier: Classifier, row_counts: RowCounts
) -> list[Sentence]:
    premises = []
    labels = classifier.predict_labels([sentence.text for sentence in candidates])
    for sentence, label in zip(candidates, labels, strict=True):
        if label == "premise":
            premises.append(sentence)
            row_counts.record_changed(
                "classified by its start, but kept whole", not classifier.fits_context(sentence.text)
            )
        else:
            row_counts.record_dropped(f"classified as {label}")
    return premises


def select_likeliest_premises(
    candidates: Sequence[Sentence], classifier: Classifier, row_count: int, row_counts: RowCounts
) -> list[Sentence]:
    """Select the top `row_count`: a trial run's briefly trained classifier may never predict a premise."""
    probabilities = classifier.compute_probabilities([sentence.text for sentence in candidates])
    ranked = sorted(zip(candidates, probabilities, strict=True), key=lambda row: -row[1]["premise"])
    row_counts.record_dropped("beyond the limit of the trial", len(ranked[row_count:]))
    return [sentence for sentence, _ in ranked[:row_count]]
