import pytest

from argframe.data.arguments import Argument
from argframe.data.webis import read_arguments
from argframe.errors import InputError
from argframe.row_counts import RowCounts

HEADER = "argument_id|frame|topic|premise|stance|conclusion\n"


def read_argument_text(tmp_path, text, row_counts=None):
    (tmp_path / "arguments.csv").write_text(text, encoding="utf-8")
    return read_arguments(tmp_path, row_counts or RowCounts())


@pytest.mark.parametrize(
    "text",
    [
        "argument_id,frame_id,frame,topic,premise,stance,conclusion\n007,4,cost,Trams,Rails last.,Pro,Build",
        HEADER + '007|cost| Trams|": ""Rails last."""|Yes|Build\n',
        'ID;Topic;Premise;Conclusion;Stance;Frame\n007;Trams;"Rails\nlast.";Build;pro;cost\n',
    ],
)
def test_the_dialects_give_the_same_argument(tmp_path, text):
    assert read_argument_text(tmp_path, text) == [
        Argument(
            id="007", topic="Trams", premise="Rails last.", conclusion="Build", stance="pro", frame="cost"
        )
    ]


@pytest.mark.parametrize(
    ("raw_premise", "premise"),
    [
        ("- Rails last.", "Rails last."),
        ('Rails last."', "Rails last."),
        (': "Rails last.', "Rails last."),
        ('She said: "Rails last."', 'She said: "Rails last."'),
        ('She said: “Rails last."', 'She said: “Rails last."'),
        ('"Light" rail is "cheap"', '"Light" rail is "cheap"'),
        ("-5 degrees stop buses.", "-5 degrees stop buses."),
    ],
)
def test_only_stray_punctuation_is_removed(tmp_path, raw_premise, premise):
    row_counts = RowCounts()
    cell = raw_premise.replace('"', '""')
    (argument,) = read_argument_text(tmp_path, f'{HEADER}1|cost|Trams|"{cell}"|No|Build\n', row_counts)
    assert (argument.premise, argument.stance) == (premise, "con")
    assert sum(row_counts.changed.values()) == (raw_premise != premise)


def test_incomplete_rows_are_counted(tmp_path):
    row_counts = RowCounts()
    arguments = read_argument_text(
        tmp_path, HEADER + "1|cost|Trams|:|Pro|C\n2|cost|Trams|P|Pro|\n3|NA|None|P|Con|C\n", row_counts
    )
    assert [(argument.id, argument.frame) for argument in arguments] == [("3", "NA")]
    assert row_counts == RowCounts(read=3, dropped={"empty premise": 1, "empty conclusion": 1})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1|f|t|p|Pro|c\n1|f|t|q|Pro|d\n", "line 3: the id '1' is already used on line 2"),
        ("1|f|t|p|Maybe|c\n", "line 2: 'Maybe' is not a known stance"),
        ("", "holds no complete argument"),
    ],
)
def test_bad_rows_are_rejected(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_argument_text(tmp_path, HEADER + rows)
