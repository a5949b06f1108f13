import pytest

from argframe.data.substitutes import RatedTarget, Substitute
from argframe.data.warriner import Affect
from argframe.reframing.detector import average_token_scores
from argframe.reframing.human_agreement import count_span_matches, rate_reframing

TARGET = RatedTarget(
    id="1",
    text="He made a blunder.",
    spans=((10, 17),),
    substitutes=[Substitute(forms=("error",), acceptance=0.8), Substitute(forms=("mess",), acceptance=0.5)],
)
NORMS = {"blunder": Affect(3, 5), "error": Affect(3.5, 4), "slip": Affect(4, 4.5)}


def test_spans_match_if_they_overlap_and_adjacent_words_are_one_span():
    text = "aa bb cc, dd ee, ff"
    assert count_span_matches(
        text, found=[(0, 2), (6, 8), (17, 19)], marked=[(0, 2), (3, 5), (6, 8), (10, 12)]
    ) == {
        "found": 3,
        "found_and_marked": 2,
        "marked": 2,
        "marked_and_found": 1,
    }


@pytest.mark.parametrize(
    ("reframed", "expected"),
    [
        ("He made an error.", [1, 1, 1, 1, 0.5, -1]),
        ("He made a mess.", [1, 1, 0, 0, 0, 0]),
        ("He made slips.", [1, 0, 0, 1, 1, -0.5]),
        ("he made a blunder", [0, 0, 0, 0, 0, 0]),
    ],
)
def test_an_edit_gets_the_votes_and_norms_of_its_substitute(reframed, expected):
    names = ["edited", "rated", "accepted", "has_norms", "valence_change", "arousal_change"]
    assert rate_reframing(TARGET, reframed, NORMS) == dict(zip(names, expected, strict=True))


def test_a_word_gets_the_mean_score_of_its_tokens():
    tokens = [((0, 3), 0.2), ((3, 4), 0.4), ((4, 9), 0.9), ((10, 13), 0.3), ((13, 15), 1.0)]
    assert average_token_scores("far-right mob's", tokens) == {(0, 9): pytest.approx(0.5), (10, 13): 0.3}
