import pytest

from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.reranking import Weight, Weights, compute_target, fit_weights, select_candidate
from argframe.conclusions.settings import RerankSettings
from argframe.locations import SCRIPTS
from argframe.provenance.code import digest_code_files


@pytest.mark.parametrize(("loss", "weight"), [("absolute", 2), ("squared", 4)])
def test_equation_5_on_a_constant_score_gives_the_median_or_the_mean(loss, weight):
    fitted = fit_weights([{"s": 5.0}] * 3, [1, 2, 9], RerankSettings(loss=loss)).scores["s"]
    assert (fitted.weight, fitted.scale) == pytest.approx((weight, 5))


@pytest.mark.parametrize("loss", ["absolute", "squared"])
def test_equation_5_recovers_an_exact_combination(loss):
    scores = [{"a": a, "b": b, "never": 0.0} for a, b in [(1, -4), (2, 1), (0.5, 2), (0, 3)]]
    targets = [3 * row["a"] / 2 - row["b"] / 4 for row in scores]
    fitted = fit_weights(scores, targets, RerankSettings(loss=loss)).scores
    assert [entry.weight for entry in fitted.values()] == pytest.approx([3, -1, 0], abs=1e-6)


def test_frame_sensitive_target_includes_frame_scores():
    reference = {"rouge1": 0.3, "rougeL": 0.2, "bertscore": 0.1}
    scores = {"length": 5.0, "generic_frame": 0.9, "specific_frame": 1.0}
    assert compute_target(reference, scores, "frame-insensitive") == pytest.approx(0.2)
    assert compute_target(reference, scores, "frame-sensitive") == pytest.approx(0.5)


def test_the_target_ignores_other_metrics():
    metrics = {"bleu": 0.9, "rouge1": 0.3, "rougeL": 0.2, "bertscore": 0.1}
    assert compute_target(metrics, {}, "frame-insensitive") == pytest.approx(0.2)


def test_only_the_job_that_measures_conclusions_depends_on_the_reported_metrics():
    scripts = (path.stem for path in SCRIPTS.glob("*.py"))
    dependents = [
        name for name in scripts if "argframe/evaluation/reference_metrics.py" in digest_code_files(name)
    ]
    assert dependents == ["measure_conclusions"]


def test_equation_4_selects_best_non_empty_candidate():
    weights = Weights(scores={"a": Weight(weight=1, scale=10), "b": Weight(weight=2, scale=1)})
    candidates = [
        ScoredCandidate(text="0.9", scores={"a": 9, "b": 0}),
        ScoredCandidate(text="1.1", scores={"a": 1, "b": 0.5}),
        ScoredCandidate(text="", scores={"a": 10, "b": 1}),
    ]
    assert select_candidate(candidates, weights).text == "1.1"
    assert select_candidate(candidates[2:], weights).text == ""
