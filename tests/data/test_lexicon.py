from importlib.metadata import distribution
from pathlib import Path

import pytest

from argframe.data.lexicon import LexiconEntry, read_lexicon
from argframe.errors import InputError
from argframe.row_counts import RowCounts

FORMATS = {
    "connotations": 'POS,word,conn\nN,Storm,"{""Emo"": [1,0,0,0,0,0,0,0], ""Val"": -1}"\n'
    'A,storm,"{""Emo"": [0,0,0,1.0,0,0,0,0]}"\nN,null,"{""Emo"": [0,0,0,0,0,1,0,0]}"\n'
    'N,chair,"{""Emo"": [0,0,0,0,0,0,0,0]}"\n',
    "nrc": "Terms of use for anger, fear, joy, and trust\n\nstorm\tfear\t1\nstorm\tjoy\t0\n"
    "storm\tanger\t1\nchair\tpositive\t1\nnull\tsadness\t1\n",
    "nrc from a spreadsheet": 'word;emotion;flag\r\n"storm";"Fear";"1"\r\n;;\r\n'
    "ｓｔｏｒｍ;anger;1.0\r\nnull;sadness;1",
    "a table with a further column": 'word,emotion,strength\nstorm,"fear, anger",2\nnull,sadness,1\n',
    "a table with flags": 'word,emotion,association\nstorm,"fear, anger",1\nnull,sadness,1\n',
    "flags under any name": "word,emotion,value\nstorm,fear,1\nstorm,anger,1\nstorm,joy,0\nnull,sadness,1\n",
    "nrc with exponents": "storm\tfear\t1E+00\nstorm\tjoy\t0E+00\nstorm\tanger\t1\nnull\tsadness\t1\n",
    "nrclex": '{"storm": ["negative", "fear", "anger"], "chair": ["positive"], "null": ["sadness"]}',
}


def read_lexicon_text(tmp_path, content, row_counts):
    (tmp_path / "lexicon").write_bytes(content.encode())
    return read_lexicon(tmp_path, row_counts)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_entries(tmp_path, name):
    row_counts = RowCounts()
    assert read_lexicon_text(tmp_path, FORMATS[name], row_counts) == [
        LexiconEntry(word="null", emotions=("sadness",)),
        LexiconEntry(word="storm", emotions=("anger", "fear")),
    ]
    assert row_counts.kept == 2


def test_nrclex_gives_the_papers_examples():
    path = Path(distribution("nrclex").locate_file("nrclex/data/nrc_en.json"))
    emotions = {entry.word: entry.emotions for entry in read_lexicon(path, RowCounts())}
    assert emotions["resources"] == ("joy", "trust")
    assert emotions["defense"] == ("anger", "anticipation", "fear")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,POS\nstorm,N\n", "no readable emotion column"),
        ('word,conn\nstorm,"{""Emo"": [1, 0]}"\n', "line 2: .*Emo: List should have at least 8"),
        ("storm\tfear\tNaN\nstorm\tanger\t1\n", "line 1: cannot read"),
        ("storm\tfaer\t1\nstorm\tanger\t1\n", "line 1: cannot read"),
        ("storm\tanger\t1\nstorm\n", "line 2: cannot read"),
        ("storm\tanger\t0\n", "no word has an emotion"),
        ('{"storm": ["dread"]}', "'dread' is not an emotion"),
        ('{"storm": "fear"}', "not a lexicon"),
    ],
)
def test_a_bad_lexicon_is_rejected(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_lexicon_text(tmp_path, content, RowCounts())


@pytest.mark.parametrize(
    "first_lines", ['word,emotion,value\nwar,"fear, anger",2', 'Terms of use\nwar,"fear, anger",1']
)
def test_an_entry_is_never_skipped_as_nrc_preamble(tmp_path, first_lines):
    with pytest.raises(InputError, match="line 2: cannot read"):
        read_lexicon_text(tmp_path, f"{first_lines}\nhope,trust,1\nhope,fear,0\n", RowCounts())


def test_entries_that_no_word_can_match_are_counted(tmp_path):
    row_counts = RowCounts()
    read_lexicon_text(tmp_path, "word,emotion\ndeath spiral,fear\nblood-bath,fear\nwar,fear\n", row_counts)
    assert row_counts.changed == {"not one word, so never found; list it under phrases": 2}
