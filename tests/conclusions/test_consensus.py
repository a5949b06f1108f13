from statistics import fmean
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from argframe.conclusions.frame_decoding import apply_additive_frame_decoding, compute_frame_shares
from argframe.conclusions.model_input import Prompt
from argframe.conclusions.records import GeneratedCandidates, ScoredCandidate
from argframe.conclusions.systems.consensus.ablations import select_ablated_text
from argframe.conclusions.systems.consensus.generation import drop_unfinished_outputs
from argframe.conclusions.systems.consensus.model_input import build_prompt
from argframe.conclusions.systems.consensus.scoring import compute_consensus, compute_new_word_share
from argframe.conclusions.systems.consensus.selection import CandidateSelector
from argframe.conclusions.systems.consensus.settings import ChoiceSettings
from argframe.conclusions.systems.consensus.steering import detect_frame_hits, mask_keywords
from argframe.conclusions.variants import add_seed_suffix, split_seed_suffix
from argframe.data.arguments import Argument
from argframe.report.conclusion_tables import compute_copied_share

TEXTS = st.lists(st.sampled_from(["Taxes", "tax", "rise", "rising", "the", "é", "!"]), max_size=6).map(
    " ".join
)


def make_argument(topic="Rent", premise="Rents rise.", conclusion="", frame="", id="1"):
    return Argument(id=id, topic=topic, premise=premise, conclusion=conclusion, stance=None, frame=frame)


@given(TEXTS, st.lists(TEXTS, min_size=1, max_size=4))
def test_consensus_matches_mean_rouge_score_against_samples(candidate, samples):
    scorer = RougeScorer(["rouge1"], use_stemmer=True)
    expected = fmean(scorer.score(sample, candidate)["rouge1"].fmeasure for sample in samples)
    assert compute_consensus([candidate], samples) == pytest.approx([expected])


def test_additive_decoding_raises_negative_logit_of_frame_token():
    # The logit range is 4, so α = 0.1 adds 0.4 for a share of 1.
    shares = compute_frame_shares(torch.tensor([[3.0, 0, 1], [1, 5, 0]]), rare_count=2)
    assert shares[0].tolist() == [0.75, 0, 0.5]
    adjusted = apply_additive_frame_decoding(torch.tensor([-1, -1.2, -5]), shares[0], 0.1)
    assert adjusted.tolist() == pytest.approx([-0.7, -1.2, -4.8])


def test_build_prompt_maps_only_frame_names_and_ignores_reference():
    labels = {"Morality": 3, "morals": None, "other": None, "": None}
    assert {label: build_prompt(make_argument(frame=label)).generic_frame for label in labels} == labels
    assert build_prompt(make_argument(conclusion="one")) == build_prompt(make_argument(conclusion="another"))


def test_an_output_at_the_length_limit_is_dropped_unless_all_are():
    short, long = [5, 1], [5, 6, 1]
    assert drop_unfinished_outputs([long], [short, long, short], 3) == ([], [short, short])
    assert drop_unfinished_outputs([long], [long], 3) == ([long], [long])


def test_candidates_that_differ_only_in_case_or_punctuation_are_one():
    generated = GeneratedCandidates(id="1", searched=["Rents rise."], sampled=["Rents fall", "rents rise"])
    assert generated.texts == ["Rents rise.", "Rents fall"]


@pytest.mark.parametrize(
    ("ablation", "expected"), [("best-search", "Cats purr"), ("best-consensus", "Rents rise")]
)
def test_an_ablation_takes_the_first_beam_or_the_highest_consensus(ablation, expected):
    generated = GeneratedCandidates(
        id="1", searched=["Cats purr"], sampled=["Rents fall", "Rents rise", "Wages rise"]
    )
    assert select_ablated_text(ablation, generated) == expected


def make_selector_and_pools(rows, verified_texts, novelty=0):
    """Each row lists its candidates' consensus and faithfulness. A consensus of 0 gives an empty text."""
    pools = [
        [
            ScoredCandidate(
                text=f"{index} {faithfulness}" if consensus else "",
                scores={"consensus": consensus, "new_words": index / 10, "frame": 0},
            )
            for index, (consensus, faithfulness) in enumerate(row)
        ]
        for row in rows
    ]

    def compute_probabilities(pairs):
        verified_texts.extend(text for _, text in pairs)
        return [{"entailment": float(text.split()[1]) if text else 0.0} for _, text in pairs]

    verifier = SimpleNamespace(compute_probabilities=compute_probabilities)
    selector = CandidateSelector(verifier, ChoiceSettings(shortlist=4, faithfulness=0.75, frame=0), novelty)
    return selector, [(Prompt("1", "", ""), pool) for pool in pools]


@pytest.mark.parametrize(
    ("candidates", "novelty", "expected"),
    [
        pytest.param([(1, 0.5), (0.5, 0.75), (0.4, 1)], 0, "1 0.75", id="consensus decides among the passed"),
        pytest.param([(1, 0.5), (0.5, 0.75), (0.4, 1)], 2, "2 1", id="novelty adds to consensus"),
        pytest.param([(0.5, 1), (0.5, 0.25)], 2, "0 1", id="novelty does not override the verifier"),
        pytest.param([(1, 0.74), (0.1, 0.75)], 0, "1 0.75", id="the threshold is strict"),
        pytest.param([(1, 0.1), (0.5, 0.4)], 0, "1 0.4", id="a more faithful one if none passes"),
        pytest.param([(1, 0.1)] * 4 + [(0.5, 1)], 0, "0 0.1", id="only the shortlist is verified"),
    ],
)
def test_selection_puts_faithfulness_first(candidates, novelty, expected):
    selector, pools = make_selector_and_pools([candidates], [], novelty)
    assert selector.select_texts(pools) == [expected]


EIGHTHS = st.integers(0, 8).map(lambda count: count / 8)


@given(st.lists(st.lists(st.tuples(EIGHTHS, EIGHTHS), min_size=1, max_size=6), max_size=4))
def test_select_texts_returns_top_ranked_candidate(rows):
    selector, pools = make_selector_and_pools(rows, [])
    assert selector.select_texts(pools) == [ranked[0].text for ranked in selector.rank_shortlists(pools)]


def test_select_texts_stops_at_the_first_candidate_that_passes():
    verified_texts = []
    selector, pools = make_selector_and_pools([[(1, 0.5), (0.875, 0.8), (0.75, 1.0)]], verified_texts)
    assert (selector.select_texts(pools), verified_texts) == (["1 0.8"], ["0 0.5", "1 0.8"])


def test_new_word_share_and_copied_share_match_worked_values():
    assert compute_new_word_share("The rents deter poor builders", "Rent deters a builder") == 0.25
    assert compute_copied_share("Capped rents deter many builders", "capped rents deter builders.") == 0.5
    assert compute_copied_share("Rents", "Rents rise") == 0


def test_the_frames_name_and_keywords_are_masked_in_any_form():
    text = "Punishing crimes and drugs isn't cheap"
    assert mask_keywords(text, "crime and punishment") == "… … and drugs isn't cheap"


def test_a_hit_needs_a_conclusion_and_more_than_a_keyword():
    classifier = SimpleNamespace(
        predict_labels=lambda texts: ["political" if "…" in text else "morality" for text in texts]
    )
    pairs = [(text, "morality") for text in ("Lying is wrong", "It is morality", "")]
    assert detect_frame_hits(classifier, pairs) == [True, False, False]


@pytest.mark.parametrize("name", ["best", "no-frame", "specF+smoothing", "specF+frame-rerank"])
def test_seed_suffix_round_trips(name):
    assert split_seed_suffix(add_seed_suffix(name, 0)) == (name, 0)
    assert split_seed_suffix(name) == (name, None)
