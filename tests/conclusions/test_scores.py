import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.conclusions.model_input import Prompt
from argframe.conclusions.stance import build_stance_examples, compute_stance_scores
from argframe.conclusions.systems.paper.frame_relatedness import (
    LabelDistances,
    RelatednessExamples,
    score_generic_frame,
)
from argframe.conclusions.systems.paper.gruen import (
    Gruen,
    compute_grammaticality,
    compute_gruen,
    count_redundancy_flags,
    grade_sentences,
)
from argframe.conclusions.systems.paper.scoring import CandidateScorer
from argframe.conclusions.systems.paper.surface_scores import compute_length_scores, detect_claim_cues
from argframe.data.arguments import Argument
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.settings import BertScoreSettings
from argframe.evaluation.word_movers import compute_word_movers_distance
from argframe.models.classifier import Classifier
from argframe.models.embeddings import Embedder
from argframe.models.unmasked_perplexity import UnmaskedPerplexity
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed


def make_argument(conclusion, topic="tolls", stance="pro", frame="cost"):
    return Argument(
        id=conclusion, topic=topic, premise="p", conclusion=conclusion, stance=stance, frame=frame
    )


def test_length_scores_match_worked_values():
    # 6 words, 3 of them content words; σ(−2) = 0.1192 and σ(−2.8) = 0.0573.
    scores = compute_length_scores("The tolls are bad for shops.", "one-way streets " + "traffic " * 13)
    expected = {"length": 0.1192, "content_length": 0.0573, "compression": 0.0596, "content_share": 0.5}
    assert scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("Trams ARE better than buses", [1, 1, 0, 0, 0.5]),
        ("Therefore, we should act", [0, 0, 1, 1, 0.5]),
        ("This island, because", [0, 0, 0, 0, 0]),
    ],
)
def test_claim_cues_are_whole_words(text, cues):
    assert list(detect_claim_cues(text).values()) == cues


def test_stance_scores_match_worked_values():
    scores = compute_stance_scores({"entailment": 0.4, "neutral": 0.1, "contradiction": 0.5})
    assert scores == pytest.approx({"entailment": 0.4, "uncontradicted_entailment": 0.3})


@pytest.mark.parametrize(("probability", "top", "score"), [(0.8, 0.8, 0.8), (0.3, 0.3, 0.5), (0.1, 0.5, 0.1)])
def test_generic_frame_score_matches_worked_values(probability, top, score):
    assert score_generic_frame({"economic": probability, "morality": top}, 1) == pytest.approx(score)


def test_gruen_matches_worked_values():
    assert compute_grammaticality(2 * math.log(2), 1.5) == pytest.approx(0.75)
    assert compute_grammaticality(50, -9) == 0
    assert compute_gruen(0.75, flags=2, unfocused=True) == pytest.approx(0.45)
    assert (compute_gruen(1.3, 0, False), compute_gruen(0.2, 4, False)) == (1, 0)


@pytest.mark.parametrize(
    ("first", "second", "flags"),
    [
        ("tolls work", "we know that tolls work", 4),
        ("tolls work well", "tolls work badly", 0),
        ("the toll cuts traffic in town", "our toll cuts traffic in town", 4),
        ("red buses run late every day", "red trams run late each day", 1),
        # Only the common substring's characters, and then only its words, cut at both ends.
        ("a counterrevolutionaries", "we do not want any counterrevolutionaries in this town or the next", 1),
        ("overwhelmingly so unconvincing", "we are only so unsure of it all, as you may know by now", 1),
        ("rents rose by half last year", "nobody walks to work here", 0),
    ],
)
def test_redundancy_flags_match_worked_values(first, second, flags):
    assert count_redundancy_flags(first, second) == flags


def test_a_contradiction_comes_from_the_opposite_stance_and_if_possible_the_same_frame():
    arguments = [
        make_argument("own"),
        make_argument("same frame", stance="con"),
        make_argument("other frame", stance="con", frame="health"),
        make_argument("other topic", topic="rents"),
    ]
    row_counts = RowCounts()
    examples = [(example.target, example.pair) for example in build_stance_examples(arguments, 1, row_counts)]
    assert examples[:3] == [
        ("entailment", "own"),
        ("neutral", "other topic"),
        ("contradiction", "same frame"),
    ]
    assert row_counts.dropped == {"no conclusion in the split serves as contradiction": 1}


@given(st.lists(st.sampled_from("abc"), max_size=12), st.integers(0, 99))
def test_a_neutral_conclusion_is_drawn_from_all_those_of_other_topics(topics, seed):
    arguments = [make_argument(f"c{number}", topic) for number, topic in enumerate(topics)]
    expected = []
    for argument in arguments:
        generator = random.Random(derive_seed(seed, argument.id))
        generator.choice([argument])
        if others := [other.conclusion for other in arguments if other.topic != argument.topic]:
            expected.append(generator.choice(others))
    examples = build_stance_examples(arguments, seed, RowCounts())
    assert [example.pair for example in examples if example.target == "neutral"] == expected


LABELS = st.lists(st.sampled_from("abcdez"), min_size=1, max_size=3).map(" ".join)


@given(LABELS, st.lists(LABELS, max_size=8))
def test_find_furthest_matches_exhaustive_search(label, labels):
    vectors = dict(zip("abcde", np.random.default_rng(0).normal(size=(5, 3)), strict=True))
    measured = [
        (other, compute_word_movers_distance(label.split(), other.split(), vectors))
        for other in sorted(labels)
    ]
    known = [(other, distance) for other, distance in measured if distance is not None]
    expected = max(known, key=lambda pair: pair[1], default=(label, 0))
    assert LabelDistances(labels, vectors).find_furthest_label(label) == expected


def test_relatedness_falls_with_the_distance_between_labels():
    vectors = {"cost": np.array([0.0]), "price": np.array([1.0]), "health": np.array([4.0])}
    builder = RelatednessExamples(list(vectors), vectors)
    examples = builder.build_examples([make_argument(f"c{number}") for number in range(20)], 1, RowCounts())
    assert {(example.pair, example.target) for example in examples} == {
        ("cost", 1),
        ("price", 0.75),
        ("health", 0),
    }


@pytest.fixture
def gruen(tiny_models):
    acceptability = Classifier(tiny_models["cola_classifier"], "fp32")
    acceptability.labels = ["acceptable", "unacceptable"]
    perplexity = UnmaskedPerplexity(tiny_models["gruen_lm"], "fp32")
    return Gruen(perplexity, acceptability, Embedder(tiny_models["word_vectors"]), 1.0)


def test_precomputed_grades_are_reused_and_give_same_score(gruen):
    *premise, _ = text = ["Tolls cut traffic.", "Shops gain.", "Rents rise."]
    graded_texts = []
    precomputed = replace(
        gruen,
        perplexity=lambda texts: graded_texts.extend(texts) or gruen.perplexity(texts),
        graded=grade_sentences(premise, gruen.perplexity, gruen.acceptability),
    )
    assert precomputed.score_texts([text]) == pytest.approx(gruen.score_texts([text]), abs=1e-5)
    assert graded_texts == ["Rents rise."]


@pytest.fixture
def scorer(tiny_models, gruen):
    return CandidateScorer(
        BertScorer(tiny_models["premise_bertscore"], BertScoreSettings(layer=1, baseline=None), "fp32"),
        Classifier(tiny_models["stance_classifier"], "fp32"),
        gruen,
        None,
        None,
    )


def test_batched_scores_match_individual_scores(scorer):
    pools = [
        (
            Prompt("1", "Tolls", "Tolls cut traffic. Shops gain."),
            ["Tolls work", "Cities should charge cars."],
        ),
        (Prompt("2", "Rents", "Rents rise faster than wages in the city."), ["Cap rents", "Tolls work"]),
    ]
    for (prompt, texts), batched in zip(pools, scorer.score_pools(pools), strict=True):
        assert [candidate.text for candidate in batched] == texts
        for candidate in batched:
            assert [candidate.scores] == [
                pytest.approx(scores, abs=1e-5) for scores in scorer.score_pairs([(prompt, candidate.text)])
            ]


def test_an_empty_candidate_gets_finite_scores(scorer):
    [scores] = scorer.score_pairs([(Prompt("1", "Tolls", "Tolls cut traffic. Shops gain."), "")])
    assert scores["premise_f1"] == 0
    assert all(map(math.isfinite, scores.values()))
