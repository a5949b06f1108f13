from itertools import accumulate

import pysbd
from hypothesis import given
from hypothesis import strategies as st

from argframe.text import BARE_CLAUSE, WINDOW_CHARACTERS, find_sentence_starts, split_sentences


def test_a_long_list_of_citations_and_separators_are_split_like_other_text():
    cited = f"It is a threat.{list(range(101, 140))} and more."
    assert split_sentences(f"Stop. {cited}")[0] == "Stop."
    assert split_sentences("The war.\x1c1. One \x1d2. Two.")[0] == "The war."


def test_a_line_longer_than_the_window_is_split_at_every_sentence():
    parts = [f"Dr. Ito saw {n} cats. " for n in range(WINDOW_CHARACTERS // 8)]
    assert list(find_sentence_starts("".join(parts))) == [0, *accumulate(map(len, parts[:-1]))]


def test_a_sentence_that_the_splitter_omits_is_kept():
    assert split_sentences("The ♭ is flat. Second one.") == ["The ♭ is flat.", "Second one."]


@given(st.text("aB .1[],♭\x1c\n", max_size=40))
def test_the_sentences_contain_the_whole_text(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@given(st.from_regex(BARE_CLAUSE, fullmatch=True))
def test_pysbd_never_splits_a_bare_clause(text):
    assert pysbd.Segmenter(language="en").segment(text) == split_sentences(text) == [text]
