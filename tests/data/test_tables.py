import csv
import io

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from argframe.data.tables import read_headerless_table, read_table
from argframe.errors import InputError


@pytest.fixture(scope="module")
def write_table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def write_file(text):
        path.write_bytes(text.encode())
        return path

    return write_file


@pytest.mark.parametrize(
    "text",
    [
        "topic,main_point\nNA,None\n",
        "\ufefftopic;main_point\r\nNA;None\r\n",
        "Main Point\t TOPIC \nNone\tNA",
        'notes|"topic"| "main-point"\na, b|NA|None\n',
        'Export of 3 May, by topic\n"an open quote\n\ntopic,main_point\n,\n\nNA,None,,\n',
        "topic,main_point\ntopic,main_point\nNA,None\n",
    ],
)
def test_every_dialect_gives_the_same_row(write_table, text):
    rows = read_table(write_table(text), ["topic", "main_point"])
    assert [(row["topic"], row["main_point"]) for row in rows] == [("NA", "None")]


def test_a_row_location_is_its_first_line(write_table):
    rows = list(read_table(write_table('Title\na,b\n"one\r\ntwo",x\n\nthree,y\n'), ["a", "b"]))
    assert [row["a"] for row in rows] == ["one\ntwo", "three"]
    assert rows[0].location.endswith("table.csv, line 3")
    assert rows[1].location.endswith("table.csv, line 6")


def test_absent_optional_columns_and_trimmed_cells_are_empty(write_table):
    (row,) = read_table(write_table("key,b\n1\n"), ["a", "b"], optional=["c"], aliases={"key": "a"})
    assert row.cells == {"a": "1", "b": "", "c": ""}


def test_a_cell_may_equal_the_name_of_the_only_column(write_table):
    assert [row["text"] for row in read_table(write_table("text\ntext\na; b\n"), ["text"])] == [
        "text",
        "a; b",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"no column named a, b \(found: nothing\)"),
        ("Title\na;c\n1;2\n", r"line 2: no column named b \(found: a, c\)"),
        ("a,b,A\n", "the columns 'a' and 'A' could each be 'a'"),
        ("a,b\n1,2\n1,2,3\n", "line 3: 3 cells under a header of 2"),
        ('a,b\n1,2\n"3,4\n5,6\n', "line 3: a quote is unclosed"),
        ('a,b\n"1,2\n"3",4\n', "line 2: a quote is unclosed"),
    ],
)
def test_a_malformed_table_is_rejected_with_its_location(write_table, text, message):
    with pytest.raises(InputError, match=message):
        list(read_table(write_table(text), ["a", "b"]))


def test_a_choice_ignores_case_and_a_spreadsheets_decimal_point(write_table):
    meanings = {"yes": 1, "10": 2}
    rows = read_table(write_table("a\nYES\n10.0\n10\n10.5\n"), ["a"])
    assert [next(rows).parse_choice("a", meanings) for _ in range(3)] == [1, 2, 2]
    with pytest.raises(InputError, match=r"line 5: '10.5' is not a known a. Write one of: yes, 10"):
        next(rows).parse_choice("a", meanings)


def test_a_headerless_file_keeps_quotes_as_text(write_table):
    rows = read_headerless_table(write_table('"open\t1\t\n\nshut"\t2'), ["text", "label"])
    assert [(row.location[-6:], *row.cells.values()) for row in rows] == [
        ("line 1", '"open', "1"),
        ("line 3", 'shut"', "2"),
    ]


def test_a_headerless_line_needs_every_cell(write_table):
    with pytest.raises(InputError, match="line 2: 1 tab-separated cells, not 2"):
        list(read_headerless_table(write_table("a\t1\nb,2\n"), ["text", "label"]))


cells = st.text("xé ,;|\t\n\"'", max_size=8).map(str.strip)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(cells, cells).filter(any), max_size=5), st.sampled_from(",;\t|"))
def test_the_output_of_the_csv_module_round_trips(write_table, rows, delimiter):
    # Such a cell can look like two rows with bare quotes, and is then rejected.
    assume(delimiter != "\t" or not any({"\t", "\n"} <= set(a + b) for a, b in rows))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("a", "b"), *rows])
    assert [(row["a"], row["b"]) for row in read_table(write_table(text.getvalue()), ["a", "b"])] == rows
