import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argframe.data.media_frames import Article, find_agreed_spans
from argframe.row_counts import RowCounts

TEXT = "A1\n\nPRIMARY\n\nFares rose and\nriders left the line."


def build_mark(words, code):
    return {"start": TEXT.index(words), "end": TEXT.index(words) + len(words), "code": code}


def find_agreed_texts(framing, agreement, row_counts=None, **fields):
    article = Article(**{"text": TEXT, "annotations": {"framing": framing}} | fields)
    return find_agreed_spans("A1", article, agreement, row_counts or RowCounts())


@pytest.mark.parametrize(
    ("agreement", "expected"),
    [("identical", [("the line", 10)]), ("overlap", [("rose and riders", 1), ("the line", 10)])],
)
def test_agreement_is_on_the_same_span_or_on_the_overlap(agreement, expected):
    framing = {
        "a": [build_mark("Fares rose and\nriders", 1.0), build_mark("the line", 10.0)],
        "b": [build_mark("rose and\nriders left", 1.0), build_mark("the line", 10.0)],
    }
    assert [(text.text, text.label) for text in find_agreed_texts(framing, agreement)] == expected


@pytest.mark.parametrize(
    ("framing", "reason"),
    [
        ({"a": [build_mark("Fares", 1.0), build_mark("Fares", 1.0)]}, "no second coder agrees"),
        ({"a": [build_mark("Fares", 1.0)], "b": [build_mark("Fares", 2.0)]}, "no second coder agrees"),
        ({"a": [build_mark("Fares ", 1.0)], "b": [build_mark(" rose", 1.0)]}, "no second coder agrees"),
        (
            {coder: [build_mark("PRIMARY", 1.2)] for coder in "ab"},
            "the primary frame of the article, not a span",
        ),
        ({coder: [build_mark("Fares", 17.35)] for coder in "ab"}, "the code is not a frame"),
        ({c: [{"start": -1, "end": 4, "code": 1}] for c in "ab"}, "the span is empty or outside the text"),
    ],
)
def test_marks_that_give_no_text_are_counted(framing, reason):
    row_counts = RowCounts()
    assert find_agreed_texts(framing, "overlap", row_counts) == []
    assert row_counts == RowCounts(read=2, dropped={reason: 2})


def test_an_irrelevant_article_gives_nothing():
    framing = {coder: [build_mark("Fares", 1.1)] for coder in "ab"}
    assert [(text.text, text.group) for text in find_agreed_texts(framing, "identical")] == [("Fares", "A1")]
    assert find_agreed_texts(framing, "identical", irrelevant=1.0) == []


LETTERS = "abcdefghijkl"
spans = st.lists(st.sets(st.integers(0, len(LETTERS)), min_size=2, max_size=2).map(sorted), max_size=3)


@settings(derandomize=True, deadline=None)
@given(st.lists(spans, max_size=4))
def test_overlap_keeps_once_each_character_that_two_coders_cover(coders):
    framing = {
        str(coder): [{"start": start, "end": end, "code": 3.0} for start, end in coder_spans]
        for coder, coder_spans in enumerate(coders)
    }
    row_counts = RowCounts()
    texts = find_agreed_texts(framing, "overlap", row_counts, text=LETTERS)
    covered = [
        letter
        for index, letter in enumerate(LETTERS)
        if sum(any(start <= index < end for start, end in coder_spans) for coder_spans in coders) >= 2
    ]
    assert "".join(text.text for text in texts) == "".join(covered)
    assert row_counts.kept == len(texts)
    assert all(count > 0 for count in row_counts.dropped.values())
