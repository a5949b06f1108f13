import pytest

from argframe.data.entrust_release import read_task
from argframe.data.marked import MarkedText
from argframe.errors import InputError


@pytest.fixture
def release(tmp_path):
    (tmp_path / "fallaciesfinal.source").write_text("trust <V> A <A0> crisis <A0> looms\n<A0> War <A0> came")
    return tmp_path


def test_inputs_need_no_outputs(release):
    assert read_task(release, "fear") == (
        [
            MarkedText(id="fear-1", text="A crisis looms", spans=((2, 8),)),
            MarkedText(id="fear-2", text="War came", spans=((0, 3),)),
        ],
        {},
    )


def test_only_the_outputs_of_the_task_are_read_without_markup(release):
    (release / "fallaciesgoldhuman").write_bytes(b"trust <V> A <A0> test  <A0> looms\r\nIt came\r\n")
    (release / "fallaciesfinalMLM.txt").write_text("\nPeace came")
    (release / "partisanfinal.hypo").write_text("Another task")
    assert read_task(release, "fear")[1] == {
        "released-lexrep": ["", "Peace came"],
        "released-human": ["A test looms", "It came"],
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("fallaciesfinal.hypo", "a\nb\nc\n", r"final\.hypo has 3 lines, but .*final\.source has 2"),
        ("fallaciesfinal.source", "a\nb <A0> c\n", r"final\.source, line 2, column 3: the mark is never"),
        ("fallaciesfinal.source", "\n", "holds no text"),
    ],
)
def test_a_malformed_release_is_rejected(release, name, content, message):
    (release / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_task(release, "fear")
