import pytest

from argframe.reframing.systems.substitution.inflection import match_inflection


@pytest.mark.parametrize(
    ("old", "wording", "expected"),
    [
        ("sweeps", "spreading rapidly", "spreads rapidly"),
        ("slammed", "speak out against", "spoke out against"),
        ("Cronies", "loyal ally", "loyal allies"),
        ("plutocrats", "powerful people", "powerful people"),
        ("mob", "group of people", "group of people"),
        ("terrifying", "serious", "serious"),
        ("mob", "protesters", None),
        ("angrily", "angry", None),
        ("death tax", "estate tax", "estate tax"),
        ("insane", "far-fetched", "far-fetched"),
        ("insane", "", ""),
    ],
)
def test_a_proposal_takes_the_form_of_the_old_word(old, wording, expected):
    assert match_inflection(old, wording) == expected
