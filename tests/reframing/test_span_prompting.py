import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.data.marked import parse_marks
from argframe.reframing.span_prompting import parse_wording
from argframe.reframing.systems.substitution.verifier_input import build_verifier_input

TEXT, [SPAN] = parse_marks("They back the [[radical]] tax plan, she said.")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (' "far-reaching". ', "far-reaching"),
        ("[[bold]]", "bold"),
        ("the bold tax", "bold"),
        ("They back the new tax plan, she said.", "new"),
        ("the tax plan", ""),
        ("-", ""),
        ("bold\n\nThis is more neutral.", "bold"),
        ("U.S.", "U.S."),
        ("tax plan", None),
        ("I am sorry, but I cannot help with that.", None),
        ("Radical", None),
        ("the radical tax plan", None),
        ("...", None),
        ("", None),
    ],
)
def test_a_reply_is_reduced_to_the_new_wording(reply, expected):
    assert parse_wording(reply, TEXT, SPAN) == expected


@given(st.text(max_size=30))
def test_a_wording_is_one_line_of_its_reply(reply):
    wording = parse_wording(reply, TEXT, SPAN) or ""
    assert wording in " ".join(reply.split())


def test_the_verifier_reads_excerpts_with_the_article_adjusted():
    text, [span] = parse_marks("1 2 3 4 5 6 7 8 9 a [[dire]] b c d e f g h i j.")
    assert build_verifier_input(text, span, "odd") == (
        "6 7 8 9 a dire b c d e f",
        "7 8 9 an odd b c d",
    )
