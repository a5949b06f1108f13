import pytest

from argframe.data.texts import read_phrases
from argframe.errors import InputError


def test_comments_blank_lines_and_duplicate_phrases_are_dropped(tmp_path):
    (tmp_path / "phrases.txt").write_text("#Taxes\ndeath  tax # loaded\n\nthe #resistance\ndeath tax\n")
    assert read_phrases(tmp_path) == ["death tax", "the #resistance"]


def test_a_list_without_phrases_is_rejected(tmp_path):
    (tmp_path / "phrases.txt").write_text("# nothing yet\n")
    with pytest.raises(InputError, match="holds no phrase"):
        read_phrases(tmp_path)
