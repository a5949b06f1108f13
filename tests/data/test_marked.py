from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argframe.data.marked import parse_marks
from argframe.errors import InputError


@pytest.mark.parametrize(
    "line",
    [
        "trust <V> A <A0> dire <A0> <A0> threat <A0>, they say",
        "A <A0> dire threat  <A0>, they say",
        "joy trust [DELIM] A [SEP] dire threat [SEP], they say",
        "A [[dire threat]], they say",
        "A [[dire]] [[threat]], they say",
        "A<A0> dire <A0><A0> threat <A0>, they say",
    ],
)
def test_every_convention_gives_the_same_span(line):
    assert parse_marks(line) == ("A dire threat, they say", ((2, 13),))


@pytest.mark.parametrize(
    "line",
    ["", "BERT puts [SEP] here [SEP], <mask> and </s>", "The token [DELIM] is a [SEP]", "  a[b[0]]  stays "],
)
def test_text_that_resembles_markup_is_unchanged(line):
    assert parse_marks(line) == (line, ())


def test_a_head_determines_the_convention():
    assert parse_marks("trust <V> [[a]] [SEP] <A0> b <A0>") == ("[[a]] [SEP] b", ((12, 13),))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trust <V> a <A0> b", "column 13: the mark is never closed"),
        ("trust [DELIM] a [SEP] b", "column 17: the mark is never closed"),
        ("a [[b] c", "column 3: the mark is never closed"),
        ("[[a [[b]] c]]", r"column 5: \[\[ is nested"),
        ("[[a <A0> b <A0>]]", "column 5: <A0> is nested"),
        ("a [[ ]] b", "column 3: the mark is empty"),
        ("a [b]] c", "column 5: ]] closes no mark"),
    ],
)
def test_a_malformed_mark_is_rejected_with_its_location(line, message):
    with pytest.raises(InputError, match=f"in.txt, line 4, {message}"):
        parse_marks(line, "in.txt, line 4")


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.text("aé’.<>", min_size=1, max_size=4), st.booleans()), max_size=8),
    st.sampled_from([("trust <V> ", "<A0> {} <A0>"), ("fear [DELIM] ", "[SEP] {} [SEP]"), ("", "[[{}]]")]),
)
def test_marked_words_round_trip(words, convention):
    head, mark = convention
    text, spans = parse_marks(
        head + " ".join(mark.format(word) if marked else word for word, marked in words)
    )
    runs = [
        " ".join(word for word, _ in run) for marked, run in groupby(words, lambda entry: entry[1]) if marked
    ]
    assert text == " ".join(word for word, _ in words)
    assert [text[start:end] for start, end in spans] == runs
