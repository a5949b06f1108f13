"""Tables in plain-text files, and workbooks with several sheets."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workbooks import write_workbook

from argframe.data.lexicon import read_lexicon
from argframe.data.tables import is_table, read_table
from argframe.data.texts import read_marked_texts, read_phrases, read_premises, read_text_rows
from argframe.errors import InputError
from argframe.row_counts import RowCounts

ARGUMENTS = [["id", "topic", "premise", "conclusion"], [1, "Trams", "Rails last.", "Build"]]
TEXTS = [["id", "text"], [1, "Rails last."]]


@pytest.fixture(scope="module")
def write_txt(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "a.txt"

    def write_file(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return path

    return write_file


@pytest.mark.parametrize(
    "content",
    [
        'id\ttext\r\n7\t"Fares, ""again"""\r\n',
        'Survey of May\n\nComment;ID;Ward\nFares, "again";7;North\n',
        'id, text\n7, "Fares, ""again"""\n',
    ],
)
def test_a_txt_table_is_read_as_a_table(write_txt, content):
    file = write_txt(content, "utf-16")
    assert is_table(file)
    assert [(text.id, text.text) for text in read_marked_texts(file, RowCounts())] == [
        ("7", 'Fares, "again"')
    ]
    assert [premise.text for premise in read_premises(file, RowCounts())] == ['Fares, "again"']


@pytest.mark.parametrize("content", ["phrase\tsource\ndeath tax\tradio\n", "Phrases\n# old\ndeath tax # x\n"])
def test_a_txt_table_of_phrases_is_read_as_a_table(write_txt, content):
    assert read_phrases(write_txt(content)) == ["death tax"]


@pytest.mark.parametrize("content", ["topic\tclaim\nTrams\tBuild\n", "id\n1\n2\n"])
def test_a_txt_table_without_the_column_is_rejected(write_txt, content):
    with pytest.raises(InputError, match="no column named text"):
        list(read_text_rows(write_txt(content)))


@pytest.mark.parametrize(
    "content",
    [
        "They call, text, and write.\nWe read, think, and wait.\n",
        "Claim, evidence, reasoning\nThis is how we teach it.\nIt works.\n",
        "Text\n\nThe fares rose.\n",
        "Evidence\nThe fares rose.\n",
        "The fares rose.\ntext\nThey fell.\n",
        "Fares rose\tother\nRails last\tpremise\nBuild\tclaim\n",
    ],
)
def test_prose_and_lists_are_read_as_one_text_per_line(write_txt, content):
    file = write_txt(content)
    assert not is_table(file)
    assert [row["text"] for row in read_text_rows(file)] == list(filter(None, content.splitlines()))


def test_markdown_with_a_table_is_a_document(tmp_path):
    (tmp_path / "a.md").write_text("| id | text |\n|---|---|\n| 1 | a |\n")
    assert not is_table(tmp_path / "a.md")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.text('xé ,;|\n"', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
)
def test_a_txt_table_round_trips(write_txt, texts, delimiter):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [row["text"] for row in read_text_rows(write_txt(buffer.getvalue()))] == texts


@pytest.mark.parametrize(
    ("table", "other_rows"),
    [
        (ARGUMENTS, [[2, "Buses", "Fuel is dear.", "Sell"]]),
        (ARGUMENTS, [[], [None, None, "Buses", "Fuel is dear.", "Sell"]]),
        (ARGUMENTS, [["Motion", "Premises", "Claim"], ["Buses", "Fuel is dear.", "Sell"]]),
        (ARGUMENTS, [["Thema", "Grund", "Schluss"], ["Buses", "Fuel is dear.", "Sell"]]),
        (ARGUMENTS, [["premise", "conclusion"], ["Fuel is dear.", "Sell"]]),
        (ARGUMENTS, [["Fuel is dear."]] * 21),
        (TEXTS, [[None, "Fuel is dear."]]),
        (TEXTS, [["Comment"], ["Fuel is dear."]]),
        ([["text"], ["Rails last."]], [["Fuel is dear."]]),
    ],
)
def test_a_second_sheet_with_data_is_named(tmp_path, table, other_rows):
    file = write_workbook(tmp_path / "a.xlsx", May=table, June=other_rows)
    with pytest.raises(InputError, match=r"the sheet June has data|the sheets May and June"):
        list(read_table(file, [name for name in table[0] if name != "id"], ["id"]))


@pytest.mark.parametrize(
    ("table", "name", "rows"),
    [
        (ARGUMENTS, "Sheet2", [["Collected in May"], [], ["Contact", "the clerk"]]),
        (ARGUMENTS, "Code book", [["column", "type", "meaning"], ["topic", "string", "What is debated"]]),
        (TEXTS, "Sheet2", [["Collected in May"]]),
        ([["text"], ["Rails last."]], "Read me", [["Comments"], ["Collected in May"]]),
        ([["text"], ["Rails last."]], "Notes June", [["Fuel is dear."]]),
    ],
)
def test_a_notes_sheet_is_ignored(tmp_path, table, name, rows):
    file = write_workbook(tmp_path / "a.xlsx", **{name: rows}, May=table)
    [row] = read_table(file, [name for name in table[0] if name != "id"], ["id"])
    assert row.location.endswith("sheet May, row 2")
    assert "Rails last." in row.cells.values()


def test_xlsm_reads_as_xlsx(tmp_path):
    (tmp_path / "README").write_text("About the data")
    write_workbook(tmp_path / "a.xlsm", May=[["text", "word", "emotion"], ["Rails last.", "war", "fear"]])
    assert [row["text"] for row in read_text_rows(tmp_path)] == ["Rails last."]
    assert [(entry.word, entry.emotions) for entry in read_lexicon(tmp_path, RowCounts())] == [
        ("war", ("fear",))
    ]
