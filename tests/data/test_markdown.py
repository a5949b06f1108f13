import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argframe.data.markdown import extract_paragraphs


@pytest.mark.parametrize(
    ("post", "paragraphs"),
    [
        ("> Buses win.\n>\n>> Always.\n\nNot *so*,\n**really**.", ["Not so, really."]),
        ("&gt; Buses win.\n\nRail &amp; road.\n\n&amp;nbsp;\n\n&amp;#x200B;", ["Rail & road."]),
        ("# Costs\n\n* Rails last.\n* Roads crack.\n\n---", ["Costs", "Rails last.", "Roads crack."]),
        ("Run `it` now.\n\n    code\n\n```\nmore\n```", ["Run now."]),
        ("a|b\n-|-\n1|2\n\nIt is ~~cheap~~ dear.", ["It is dear."]),
        ("See [the study](http://example.org) (http://example.org/a_b).", ["See the study."]),
        ("Thanks /u/some_one, u/other-one and [Third](/u/Third).", ["Thanks, and."]),
        ("You/me, either/or: 2^10 is ^^big.", ["You/me, either/or: 2^10 is big."]),
        ("Mine.\n\n*Hello! This is a footnote from your moderators. Be kind.*", ["Mine."]),
        ("A <mask> or [SEP] or </s> stays.", ["A <mask> or [SEP] or </s> stays."]),
        pytest.param("*" * 3000 + "deep" + "*" * 3000, ["deep"], id="deeply nested emphasis"),
    ],
)
def test_only_the_prose_of_the_author_is_extracted(post, paragraphs):
    assert extract_paragraphs(post) == paragraphs


@settings(derandomize=True, deadline=None)
@given(
    st.text("ab *_`>[]()#\n", max_size=12),
    st.sampled_from(["/u/{}", "u/{}", "/U/{}", "**/u/{}**", "https://reddit.com/user/{}"]),
    st.sampled_from(["zed", "_zed_", "a_zed-9", "a\\_zed", "__zed"]),
    st.text("ab *_`>[]()#\n", max_size=12),
)
def test_user_names_are_removed(before, mention, name, after):
    assert "zed" not in " ".join(extract_paragraphs(f"{before} {mention.format(name)} {after}"))
