"""Workbooks and JSON Lines give the rows that CSV gives."""

import re
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula
from workbooks import write_workbook

from argframe.data import files
from argframe.data.tables import read_table
from argframe.data.texts import read_marked_texts
from argframe.errors import InputError
from argframe.row_counts import RowCounts


def read_cells(path):
    return [row.cells for row in read_table(path, ["text"], ["id"])]


def test_each_format_gives_the_same_rows(tmp_path):
    rows = [["Survey"], [], [None, "TEXT", "Id"], [None, "NA", 7.0], [], [None, "two\nlines", None]]
    (tmp_path / "a.jsonl").write_text('{"Text": "NA", "id": 7}\n\n{"text": "two\\nlines", "id": null}\n')
    expected = [{"text": "NA", "id": "7"}, {"text": "two\nlines", "id": ""}]
    assert read_cells(write_workbook(tmp_path / "a.XLSX", notes=[["read me"]], data=rows)) == expected
    assert read_cells(tmp_path / "a.jsonl") == expected


@pytest.mark.parametrize(
    "content",
    [
        '```csv\ntext,id\n"""Stop"" he said",1\n``` \n\n',
        '````\ntext\tid\n"Stop" he said\t1\n````\n',
        '| text | id |\n|:---|---:|\n| """Stop"" he said"| 1|\n',
    ],
)
def test_markdown_around_a_table_is_ignored(tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    assert read_cells(tmp_path / "a.csv") == [{"text": '"Stop" he said', "id": "1"}]


def test_a_fence_counts_only_if_it_was_opened_and_ends_the_file(tmp_path):
    (tmp_path / "plain.csv").write_text("text,id\n---\n```\n")
    assert [row["text"] for row in read_cells(tmp_path / "plain.csv")] == ["---", "```"]
    (tmp_path / "more.csv").write_text("```\ntext,id\na,1\n```\n\nThat is all.\n")
    with pytest.raises(InputError, match="line 6: text follows the fence"):
        read_cells(tmp_path / "more.csv")


def test_a_cell_over_the_size_limit_is_reported(tmp_path):
    (tmp_path / "a.csv").write_text("text,id\n" + "a" * 150_000 + ",1\n")
    with pytest.raises(InputError, match="line 2: a cell has more than 131,072 characters"):
        read_cells(tmp_path / "a.csv")


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    workbook = Workbook()
    for row in [["Survey"], ["text", "id", "rater"], [None, None, "first"], ["a", "x"], ["b"], [], ["c"]]:
        workbook.active.append(row)
    for merged in ("A1:B1", "A2:A3", "B2:B3", "B4:B6"):
        workbook.active.merge_cells(merged)
    workbook.save(tmp_path / "a.xlsx")
    assert [(row["text"], row["id"]) for row in read_cells(tmp_path / "a.xlsx")] == [
        ("a", "x"),
        ("b", "x"),
        ("c", ""),
    ]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("=> so it follows", "a formula"), (ArrayFormula("A3", "=B1:B2"), "a formula"), ("#NAME?", "#NAME")],
)
def test_a_cell_without_a_value_is_rejected_where_it_is_read(tmp_path, cell, cause):
    unread = write_workbook(tmp_path / "a.xlsx", data=[["text", "sum"], ["a", cell]])
    assert read_cells(unread) == [{"text": "a", "id": ""}]
    with pytest.raises(InputError, match=f"sheet data, row 3: the text is {cause}"):
        read_cells(write_workbook(tmp_path / "b.xlsx", data=[["text"], ["a"], [cell]]))


@pytest.mark.parametrize("value", ["b", ""])
def test_a_computed_formula_is_its_value(tmp_path, value):
    plain = zipfile.ZipFile(write_workbook(tmp_path / "a.xlsx", data=[["text", "id"], ["a", "=A9"]]))
    computed = f'<c r="B2" t="str"><f>A9</f><v>{value}</v></c>'.encode()
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as saved:
        for name in plain.namelist():
            saved.writestr(name, re.sub(rb'<c r="B2".*?</c>', computed, plain.read(name)))
    assert read_cells(tmp_path / "b.xlsx") == [{"text": "a", "id": value}]


def test_an_escaped_emoji_is_one_character(tmp_path):
    [row] = read_cells(write_workbook(tmp_path / "a.xlsx", data=[["text"], ["_xD83D__xDE00_"]]))
    assert row["text"] == "\N{GRINNING FACE}"


def test_two_matching_sheets_are_rejected(tmp_path):
    with pytest.raises(InputError, match="the sheets first and second both hold such a table"):
        read_cells(write_workbook(tmp_path / "a.xlsx", first=[["text"], ["a"]], second=[["text"], ["b"]]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", "text\na\n", "is no readable xlsx workbook"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: .*one JSON object a line"),
        ("a.jsonl", '{"text": ["a"]}', "line 1: text is a list"),
        ("a.csv", "id,text\n1,a\n1,b\n", "line 3: the id '1' is already used"),
        ("a.tsv", 'id\ttext\n1\t"one\n2\ttwo"\n', "line 2: the quote here may be text"),
        ("a.tsv", 'id\ttext\n1\t"one\n2\n3\ttwo"\n', "line 2: the quote here may be text"),
        ("a.json", '{"text": "a"}', "JSON is read only from a .jsonl file"),
        ("a.csv", 'text\n"a\nb\n', "line 2: a quote is unclosed"),
        ("a.txt", "x" * 101, "is larger than"),
    ],
)
def test_a_malformed_file_is_rejected(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_marked_texts(tmp_path / name, RowCounts())


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.tsv", 'id\ttext\n1\t"We must\n2\t"Safe" lies\n', ['"We must', '"Safe" lies']),
        ("a.tsv", 'id\ttext\n1\t"a ""b"", c"\n', ['a "b", c']),
        ("a.tsv", 'id\ttext\n1\t"two\nlines"\n', ["two\nlines"]),
        ("a.csv", '\ufeff"id","text"\r1,a\r\ufeff"id","text"\r\r\n2,b', ["a", "b"]),
        ("a.jsonl", '{"text": NaN}\n{"text": "NaN"}', ["", "NaN"]),
        ("a.tsv", "text\nFirst, this; then\nDear all,\n", ["First, this; then", "Dear all,"]),
        ("a.tsv", 'text\n"Safe", he said\n', ['"Safe", he said']),
        ("a.csv", 'text\nFirst, this\n"a; b\nc"\n', ["First, this", "a; b\nc"]),
        ("a.csv", 'text\n"First, this"\n,\na; b\n', ["First, this", "a; b"]),
    ],
    ids=[
        "bare quotes",
        "a quoted cell",
        "a line break",
        "joined files",
        "a missing value",
        "one column of a TSV",
        "one column with bare quotes",
        "one column of a semicolon CSV",
        "one column of a comma CSV",
    ],
)
def test_each_quoting_dialect_is_parsed(tmp_path, name, content, texts):
    (tmp_path / name).write_bytes(content.encode())
    assert [row["text"] for row in read_cells(tmp_path / name)] == texts


def test_a_damaged_workbook_is_rejected(tmp_path):
    file = write_workbook(tmp_path / "a.xlsx", data=[["text"], *([f"row {n}"] for n in range(500))])
    start = zipfile.ZipFile(file).getinfo("xl/worksheets/sheet2.xml").header_offset + 60
    content = file.read_bytes()
    file.write_bytes(content[:start] + b"\xff" * 20 + content[start + 20 :])
    with pytest.raises(InputError, match="is no readable xlsx workbook"):
        read_cells(file)


def test_a_row_without_text_is_counted(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,\n2,b\n")
    row_counts = RowCounts()
    assert [text.id for text in read_marked_texts(tmp_path / "a.csv", row_counts)] == ["2"]
    assert (row_counts.read, row_counts.dropped) == (2, {"no text": 1})


def test_peak_memory_is_the_bytes_and_the_text_of_the_file(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + f"1,{'word ' * 200}\n" * 10_000)
    tracemalloc.start()
    count = sum(1 for _ in read_table(tmp_path / "a.csv", ["text"]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 10_000
    assert peak < (tmp_path / "a.csv").stat().st_size * 2.5
