"""The scores that read only words: length and claim cues (appendix A.2)."""

import re
from statistics import fmean

from scipy.special import expit

from argframe.stop_words import extract_content_words
from argframe.text import split_words

CLAIM_CUES = {
    "cue_statement": re.compile(r"\b(is|are|was|were)\b"),
    "cue_comparison": re.compile(r"\b(is|are) (better|worse) than\b"),
    "cue_modal": re.compile(r"\b(should|do|did|can|have|has)\b"),
    "cue_reason": re.compile(r"\b(cause|caused|reason|therefore)\b"),
}


def compute_length_scores(candidate: str, premise: str) -> dict[str, float]:
    """For n words and c content words: a = σ(n/3 − 4); σ(c/2.5 − 4); a · min(10, c_premise/c)/10; c/n."""
    count, content = len(split_words(candidate)), len(extract_content_words(candidate))
    length = float(expit(count / 3 - 4))
    return {
        "length": length,
        "content_length": float(expit(content / 2.5 - 4)),
        "compression": length * min(10, len(extract_content_words(premise)) / max(1, content)) / 10,
        "content_share": content / max(1, count),
    }


def detect_claim_cues(candidate: str) -> dict[str, float]:
    """1 for each kind of cue that occurs, and their mean."""
    text = " ".join(split_words(candidate))
    cues = {name: float(bool(pattern.search(text))) for name, pattern in CLAIM_CUES.items()}
    return cues | {"cue_mean": fmean(cues.values())}
