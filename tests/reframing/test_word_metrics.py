import pytest

from argframe.data.marked import MarkedText, parse_marks
from argframe.reframing.systems.entrust.pipeline import select_by_entailment
from argframe.reframing.word_metrics import find_added_emotions, is_edited, is_intact

TEXT, SPANS = parse_marks("It is a [[dire]] [[threat]] to [[kill]] us.")


@pytest.mark.parametrize(
    ("reframed", "edited", "intact"),
    [
        (TEXT, False, True),
        ("it is a DIRE threat, to kill us", False, True),
        ("It is an odd threat to help us.", True, True),
        ("It is a real risk to kill us.", False, True),
        ("It was a real risk to help us.", True, False),
        ("Is it a real risk to help us?", True, False),
        ("It is a threat dire to help us.", False, True),
        ("It is indeed a risk to us.", True, True),
        ("", True, False),
    ],
)
def test_is_edited_and_is_intact_match_worked_examples(reframed, edited, intact):
    assert (is_edited(TEXT, SPANS, reframed), is_intact(TEXT, SPANS, reframed)) == (edited, intact)


def test_only_new_words_add_emotions(lexicon):
    assert find_added_emotions(TEXT, "It is an honest threat to kill us.", lexicon) == {"trust"}


def test_selection_takes_the_copy_unless_unedited_candidates_are_dropped():
    item = MarkedText(id="1", text=TEXT, spans=SPANS)
    texts, scores = [TEXT, "It is a risk to hurt us.", "It is a plan to hurt us."], [0.99, 0.8, 0.3]
    assert select_by_entailment(item, texts, scores, drop_unedited=False) == (TEXT, 0.99)
    assert select_by_entailment(item, texts, scores, drop_unedited=True) == (texts[1], 0.8)
    assert select_by_entailment(item, texts[:1], scores[:1], drop_unedited=True) == (TEXT, 0.99)
