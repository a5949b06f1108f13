"""From signals to verdicts: one logistic regression for validity and one for novelty."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, f1_score

from argframe.data.judgements import LabelledInference
from argframe.errors import InputError
from argframe.evaluation.judge.records import Accuracy, Calibration, Rule, Verdict
from argframe.evaluation.judge.signals import Signals

Aspect = Literal["valid", "novel"]
Examples = Sequence[tuple[LabelledInference, Signals]]

THRESHOLD = 0.5
# Texts with a cosine below this are unrelated. Above it, a higher cosine does not imply more novelty.
RELATEDNESS_THRESHOLD = 0.35

# Chosen by cross-validation over topics, and on ArgKP's dev split.
FEATURES: dict[Aspect, tuple[str, ...]] = {
    "valid": ("entailment_log_odds", "reverse_contradiction", "topic_similarity", "unrelatedness"),
    "novel": ("entailment", "contradiction", "total_new_content", "unrelatedness"),
}


def compute_features(signals: Signals) -> dict[str, float]:
    """A superset of `FEATURES`, because a stored calibration names the features that it weights."""
    return signals | {
        # log p(entailment) − log(p(neutral) + p(contradiction)), as the neutral logit is 0.
        "entailment_log_odds": signals["entailment"] - float(np.logaddexp(0, signals["contradiction"])),
        "unrelatedness": max(0.0, RELATEDNESS_THRESHOLD - signals["relatedness"]),
        "clear_contradiction": max(0.0, signals["contradiction"]),
    }


def compute_verdict(signals: Signals, calibration: Calibration) -> Verdict:
    values = compute_features(signals)
    validity, novelty = (
        float(expit(rule.bias + sum(weight * values[name] for name, weight in rule.weights.items())))
        for rule in (calibration.valid, calibration.novel)
    )
    return Verdict(validity=validity, novelty=novelty, valid=validity > THRESHOLD, novel=novelty > THRESHOLD)


def fit_calibration(examples: Examples) -> Calibration:
    return Calibration(valid=_fit_rule(examples, "valid"), novel=_fit_rule(examples, "novel"))


def measure_accuracy(
    examples: Examples, calibration: Calibration, aspect: Aspect, judge: str, tested_on: str
) -> Accuracy:
    """The metrics are None unless the labels contain both classes."""
    labels, signals = _select_labelled_examples(examples, aspect)
    predictions = [getattr(compute_verdict(row, calibration), aspect) for row in signals]
    has_both_classes = len(set(labels)) == 2
    return Accuracy(
        judge=judge,
        tested_on=tested_on,
        aspect=aspect,
        balanced_accuracy=100 * balanced_accuracy_score(labels, predictions) if has_both_classes else None,
        macro_f1=100 * f1_score(labels, predictions, average="macro") if has_both_classes else None,
        n=len(labels),
    )


def _fit_rule(examples: Examples, aspect: Aspect) -> Rule:
    """The classes are balanced, so the threshold does not depend on the class distribution of `examples`."""
    labels, signals = _select_labelled_examples(examples, aspect)
    if len(set(labels)) < 2:
        raise InputError(f"The judge needs both {aspect} and not {aspect} training examples. Label more.")
    names = FEATURES[aspect]
    matrix = np.array([[values[name] for name in names] for values in map(compute_features, signals)])
    means, deviations = matrix.mean(0), np.where(matrix.std(0) > 0, matrix.std(0), 1)
    model = LogisticRegression(class_weight="balanced").fit((matrix - means) / deviations, labels)
    weights = model.coef_[0] / deviations
    return Rule(bias=model.intercept_[0] - weights @ means, weights=dict(zip(names, weights, strict=True)))


def _select_labelled_examples(examples: Examples, aspect: Aspect) -> tuple[list[bool], list[Signals]]:
    rows = [
        (label, signals)
        for inference, signals in examples
        if (label := getattr(inference, aspect)) is not None
    ]
    return [label for label, _ in rows], [signals for _, signals in rows]
