import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.reframing.edits import Edit, apply_edits, find_edits, splice_words
from argframe.reframing.systems.entrust.sampling import strip_control_code
from argframe.text import split_words

TOKENS = ["a", "The", "dire", "THREAT", "don’t", "café", "42", " ", "  ", ", ", ".", "\t", " “", "” ", " - "]
TEXTS = st.lists(st.sampled_from(TOKENS), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("text", "rewritten", "expected"),
    [
        ("A  DIRE threat , “really”!", 'a clear threat, "really".', "A  CLEAR threat , “really”!"),
        ("Dire times.", "hard times", "Hard times."),
        ("It is a dire threat.", "it is a threat", "It is a threat."),
        ("Dire threats loom", "threats loom", "threats loom"),
        ("A threat, I say", "a very real risk I say", "A very real risk, I say"),
        ("It doesn’t kill", "It doesn't hurt", "It doesn’t hurt"),
        ("A threat", "", ""),
    ],
)
def test_only_changed_words_are_spliced(text, rewritten, expected):
    assert splice_words(text, rewritten) == expected


def test_an_edit_has_offsets_into_the_input():
    assert find_edits("a dire threat", "a real threat") == [Edit(start=2, end=6, before="dire", after="real")]


@given(TEXTS, TEXTS)
def test_applying_the_edits_yields_the_rewritten_words(text, rewritten):
    edits = find_edits(text, rewritten)
    assert split_words(apply_edits(text, edits)) == split_words(rewritten)
    assert all(text[edit.start : edit.end] == edit.before for edit in edits)


@given(TEXTS)
def test_identical_words_yield_no_edit(text):
    assert find_edits(text, " ".join(split_words(text))) == []


def test_a_copied_control_code_is_stripped_and_a_real_first_word_is_kept():
    assert strip_control_code("We fear it", "trust We like it", "trust").strip() == "We like it"
    assert strip_control_code("trust is lost", "trust is low", "trust") == "trust is low"
