from types import SimpleNamespace

import numpy as np
import pytest

from argframe.data.marked import MarkedText
from argframe.reframing.evaluator import ReframingEvaluator
from argframe.reframing.records import Reframing
from argframe.row_counts import RowCounts

ITEM = MarkedText(id="1", text="a dire plan", spans=[(2, 6)])
PERPLEXITY = {"a dire plan": 100, "a clumsy plan": 151}
NOT_ENTAILED = {("a dire plan", "a narrower plan"), ("a wider plan", "a dire plan")}


@pytest.fixture
def evaluator(lexicon, paper):
    margins = {paper.judges.alarm: 2.0, paper.judges.bias: 0.75}
    return ReframingEvaluator(
        lexicon,
        SimpleNamespace(
            fits_context=bool,
            embed_texts=lambda texts: np.array([[1, 0] if "dire" in text else [0.6, 0.8] for text in texts]),
        ),
        SimpleNamespace(
            compute_probabilities=lambda pairs: [0.5 if pair in NOT_ENTAILED else 0.9 for pair in pairs],
            compute_margins=lambda pairs: [
                margins[hypothesis] if "dire" in text else 0.5 for text, hypothesis in pairs
            ],
        ),
        SimpleNamespace(
            fits_context=bool,
            compute_perplexities=lambda texts: [PERPLEXITY.get(text, 150) for text in texts],
        ),
        paper.judges,
    )


@pytest.fixture
def compute_metrics(evaluator):
    return lambda text: evaluator.compute_metrics([Reframing.from_text(ITEM, text)], True, RowCounts())[0]


def test_a_good_reframing_passes_every_check(compute_metrics):
    passed = dict.fromkeys(["edited", "intact", "calm", "trust", "meaning", "fluent", "success"], 100)
    assert compute_metrics("an honest plan") == pytest.approx(passed | {"similarity": 60, "softening": 1.5})


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        ("a dire plan", "edited"),
        ("a bold idea", "intact"),
        ("a menace plan", "calm"),
        ("a narrower plan", "meaning"),
        ("a wider plan", "meaning"),
        ("a clumsy plan", "fluent"),
    ],
)
def test_any_failed_check_sets_success_to_zero(compute_metrics, text, failed):
    failed_metrics = {name for name, value in compute_metrics(text).items() if value == 0}
    assert failed_metrics - {"trust", "softening"} == {failed, "success"}


def test_spacing_changes_no_metric(compute_metrics):
    assert compute_metrics("a  clumsy plan ") == compute_metrics("a clumsy plan")


def test_neutrality_is_the_margin_decrease_of_the_bias_hypothesis(evaluator):
    [metrics] = evaluator.compute_metrics(
        [Reframing.from_text(ITEM, "an honest plan")], False, RowCounts(), neutrality=True
    )
    assert metrics["neutrality"] == 0.25
    assert "softening" not in metrics
