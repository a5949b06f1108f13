import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.data.marked import parse_marks
from argframe.data.prose import parse_prose
from argframe.reframing.documents.source_edits import map_edits
from argframe.reframing.edits import apply_edits
from argframe.reframing.replacement import create_replacement_edit
from argframe.reframing.span_words import find_word_spans


@pytest.mark.parametrize(
    ("marked", "wording", "expected"),
    [
        ("a [[threat]]", "issue", "an issue"),
        ("An [[evil]] plan", "useless", "A useless plan"),
        ("A [[vile]] man", "unimportant", "An unimportant man"),
        ("a [[vile]] man", "unique", "a unique man"),
        ("a [[vile]] man", "honest", "an honest man"),
        ('a "[[vile]]" man', "odd", 'an "odd" man'),
        ("IT IS A [[THREAT]]", "issue", "IT IS AN ISSUE"),
        ("our plan A [[failure]]", "error", "our plan A error"),
        ("the M&A [[problem]]", "issue", "the M&A issue"),
        ("the media [[war]]", "effort", "the media effort"),
        ("[[Red tape]] grows", "excess paperwork", "Excess paperwork grows"),
        ("[[Police]] came", "law enforcement", "Law enforcement came"),
        ("Mayor Backs [[Police]]", "law enforcement", "Mayor Backs Law Enforcement"),
        ("a *[[vile]]* man", "odd", "an *odd* man"),
        ("They blame [[Big Pharma]] for it.", "drug companies", "They blame drug companies for it."),
        ("[[Big Pharma]] set prices.", "drug companies", "Drug companies set prices."),
        ("Senate Repeals [[Obamacare]]", "the ACA", "Senate Repeals The ACA"),
        ("a [[secret]] raid", "FBI", "an FBI raid"),
        ("an [[imperial]] raid", "US-led", "a US-led raid"),
        ("a [[so-called]] expert", "", "an expert"),
        ("It is [[utterly]] wrong.", "", "It is wrong."),
        ("It failed [[miserably]].", "", "It failed."),
        ("[[Shockingly]], it passed.", "", "It passed."),
        ("[[Radical]] activists met.", "", "Activists met."),
        ("An [[absurd]], costly plan", "", "A costly plan"),
        ("the [[absurd]], costly plan", "", "the costly plan"),
        ("It is, [[absurdly]], legal.", "", "It is legal."),
        ("He left ([[very]] late).", "", "He left (late)."),
        ("It was [[absurd]], and he left.", "", "It was, and he left."),
    ],
)
def test_capitalisation_and_the_article_match_the_replacement(marked, wording, expected):
    text, [span] = parse_marks(marked, "here")
    edits = [create_replacement_edit(text, span, wording)]
    assert apply_edits(text, edits) == expected
    if "*" not in text:
        assert apply_edits(text, map_edits(parse_prose(text), edits)) == expected


@given(st.lists(st.sampled_from(["a", "An", "owl", "Cat", "big,"]), min_size=1, max_size=6), st.data())
def test_an_edit_names_the_text_that_it_replaces_and_leaves_no_stray_space(words, data):
    text = " ".join(words)
    span = data.draw(st.sampled_from(find_word_spans(text)))
    edit = create_replacement_edit(text, span, data.draw(st.sampled_from(["", "egg", "new idea"])))
    result = apply_edits(text, [edit])
    assert text[edit.start : edit.end] == edit.before
    assert edit.start <= span[0] < span[1] <= edit.end
    assert result == " ".join(result.split())
    if source_edits := map_edits(parse_prose(text), [edit]):
        assert apply_edits(text, source_edits) == result
