import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from argframe.data.files import decode_file, enumerate_lines, find_file, read_text
from argframe.errors import InputError


def test_a_directory_gives_its_only_visible_file_whatever_its_name(tmp_path):
    (tmp_path / ".snakemake_timestamp").touch()
    (tmp_path / "export.dat").touch()
    assert find_file(tmp_path, "*.csv").name == "export.dat"


def test_a_zip_in_a_directory_gives_its_matching_member(tmp_path):
    with zipfile.ZipFile(tmp_path / "corpus.zip", "w") as archive:
        archive.writestr("corpus/README.md", "about")
        archive.writestr("__MACOSX/corpus/._rows.csv", "resource fork")
        archive.writestr("corpus/rows.csv", "rows")
    assert read_text(find_file(tmp_path, "*.csv")) == "rows"


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([], r"holds no file named \*.csv"),
        (["a.csv", "b.csv"], r"several files match \*.csv \(a.csv, b.csv\)"),
        (["a.zip"], "zip archive is damaged"),
    ],
)
def test_an_unusable_directory_is_rejected(tmp_path, names, message):
    for name in names:
        (tmp_path / name).touch()
    with pytest.raises(InputError, match=message):
        find_file(tmp_path, "*.csv")


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: no such file"):
        find_file(tmp_path / "absent.csv", "*.csv")


@pytest.fixture(scope="module")
def text_file(tmp_path_factory):
    return tmp_path_factory.mktemp("encodings") / "a.txt"


def assert_round_trip(file, content, expected_text):
    file.write_bytes(content)
    decoded = decode_file(file)
    assert decoded.text == expected_text
    assert decoded.encode(decoded.text) == content


@settings(derandomize=True, max_examples=60, deadline=None)
@given(text=st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example(text="")
@example(text="é")
@example(text="§¶†‡ €€€ →→ ±×÷ \x1b\x07 😀\r\n")
@example(text="# coding: cp1252\ncafé")
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [(b"", "utf-8"), (b"\xef\xbb\xbf", "utf-8"), (b"\xff\xfe", "utf-16-le"), (b"\xfe\xff", "utf-16-be")],
)
def test_unicode_round_trips(text_file, bom, encoding, text):
    assert_round_trip(text_file, bom + text.encode(encoding), text)


@pytest.mark.parametrize("text", ["é", "café", "£5", "“No” – it’s €3…\r\n", "ÄÖÜß §§ ©®"])
def test_short_windows_1252_round_trips(text_file, text):
    assert_round_trip(text_file, text.encode("cp1252"), text)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file_is_decoded(text_file, encoding):
    text = "plain line\n" * 1_000_000 + "café"
    assert_round_trip(text_file, text.encode(encoding), text)


@pytest.mark.parametrize("content", ["one".encode("utf-16-le"), "one".encode("utf-32"), b"\x81\x8d\xff"])
def test_undecodable_content_is_rejected(text_file, content):
    text_file.write_bytes(content)
    with pytest.raises(InputError, match=r"a\.txt: is not text in UTF-8"):
        decode_file(text_file)


def test_encode_names_a_character_outside_the_encoding(text_file):
    text_file.write_bytes(b"caf\xe9")
    with pytest.raises(InputError, match="cp1252, cannot represent '→'"):
        decode_file(text_file).encode("a → b")


def test_lines_end_only_at_line_ends(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffa\u2028b\r\n\r\nc\rd".encode())
    assert list(enumerate_lines(tmp_path / "a.txt")) == [(1, "a\u2028b"), (3, "c"), (4, "d")]
