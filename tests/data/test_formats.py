import pytest

from argframe.apply.judge import read_inferences
from argframe.apply.validation import read_questions
from argframe.cli.inspection import READERS
from argframe.errors import InputError
from argframe.row_counts import RowCounts
from argframe.study.ratings import read_ratings

ALL_READERS = READERS | {
    "conclude": lambda file, _: read_questions(file),
    "judge": lambda file, _: read_inferences(file),
}


@pytest.mark.parametrize("kind", sorted(ALL_READERS.keys() - {"ratings"}))
def test_every_reader_names_an_unsupported_format(tmp_path, kind):
    (tmp_path / "a.rtf").write_text(r"{\rtf1\ansi Fares rose.}")
    with pytest.raises(InputError, match=r"a\.rtf: is an RTF document \(\.rtf\)\. Save it as plain text"):
        list(ALL_READERS[kind](tmp_path / "a.rtf", RowCounts()))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.DOCX", b"PK\x03\x04", "is a Word document (.docx). Save it as plain text"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "is a Word document (.doc)"),
        ("a.pdf", b"%PDF-1.7", "is a PDF document (.pdf)"),
        ("a.odt", b"PK\x03\x04", "is an OpenDocument text"),
        ("a.ods", b"PK\x03\x04", "is an OpenDocument spreadsheet (.ods). Save it as .xlsx or .csv."),
        ("a.xls", b"\xd0\xcf\x11\xe0", "is a binary Excel workbook (.xls). Save it as .xlsx or .csv."),
        ("a.csv.gz", b"\x1f\x8b", "is a compressed file"),
        ("a.txt", rb"{\rtf1 a}", "is an RTF document"),
        ("a.csv", b"PK\x03\x04", "is a zip-based file"),
    ],
)
def test_the_message_names_the_format_and_the_remedy(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    [problem] = read_ratings(tmp_path).problems
    assert problem.place == name
    assert problem.problem.startswith(expected)
