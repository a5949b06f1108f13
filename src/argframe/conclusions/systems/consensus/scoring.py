"""Score the candidates of `best`. Consensus is minimum Bayes risk over the samples (Suzgun et al. 2023)."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from argframe.conclusions.model_input import Prompt
from argframe.conclusions.records import GeneratedCandidates, ScoredCandidate
from argframe.data.frames import get_frame_label
from argframe.evaluation.rouge import stem_words
from argframe.models.classifier import Classifier
from argframe.stop_words import extract_content_words


def compute_consensus(candidates: Sequence[str], samples: Sequence[str]) -> list[float]:
    """Each candidate's mean ROUGE-1 F1 against the samples."""
    bags = {text: Counter(stem_words(text)) for text in {*candidates, *samples}}

    def compute_rouge1(first: Counter[str], second: Counter[str]) -> float:
        return 2 * (first & second).total() / max(1, first.total() + second.total())

    return [
        fmean(compute_rouge1(bags[candidate], bags[sample]) for sample in samples) for candidate in candidates
    ]


def score_pool(
    prompt: Prompt, generated: GeneratedCandidates, frame_classifier: Classifier
) -> list[ScoredCandidate]:
    """Score the distinct candidates, those of beam search first."""
    texts = generated.texts
    rows = zip(
        texts,
        compute_consensus(texts, generated.references),
        _compute_frame_probabilities(frame_classifier, texts, prompt.generic_frame),
        strict=True,
    )
    source = f"{prompt.topic} {prompt.premise}"
    return [
        ScoredCandidate(
            text=text,
            scores={
                "consensus": consensus,
                "frame": frame,
                "new_words": compute_new_word_share(text, source),
            },
        )
        for text, consensus, frame in rows
    ]


def compute_new_word_share(text: str, source: str) -> float:
    """Return the share of the content words of `text` that are not in `source`."""
    content, source_stems = stem_words(" ".join(extract_content_words(text))), set(stem_words(source))
    return sum(stem not in source_stems for stem in content) / max(1, len(content))


def _compute_frame_probabilities(
    classifier: Classifier, texts: Sequence[str], frame: int | None
) -> list[float]:
    if not frame:
        return [0.0] * len(texts)
    return [row.get(get_frame_label(frame), 0.0) for row in classifier.compute_probabilities(texts)]
