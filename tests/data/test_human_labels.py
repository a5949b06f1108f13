"""The readers of the validation corpora, on model-written files in their formats."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.data.babe import read_babe
from argframe.data.frame_corpora import read_frame_corpus
from argframe.data.splits import split_human_labels
from argframe.data.swords import inflect_like, read_swords
from argframe.data.warriner import read_word_ratings
from argframe.errors import InputError
from argframe.row_counts import RowCounts

BABE_HEADER = "\ufefftext;news_link;label_bias;biased_words\n"
SWORDS = {
    "contexts": {"c": {"context": "It rained.\n\t She  bought two\nhats. Then she left."}},
    "targets": {"t": {"context_id": "c", "target": "bought", "offset": 18, "pos": "VERB"}},
    "substitutes": {"s": {"target_id": "t", "substitute": "take home"}},
    "substitute_labels": {"s": ["TRUE", "TRUE", "UNSURE", "FALSE"]},
}


def test_babe_marks_every_whole_occurrence_and_counts_what_it_cannot_use(tmp_path):
    rows = ["Vile, vile viler.;a;Biased;['vile', 'absent']", "A fact.;;Non-biased;[]", "a fact;b;Biased;[]"]
    (tmp_path / "a.csv").write_text(BABE_HEADER + "\n".join(rows), encoding="utf-8")
    row_counts = RowCounts()
    sentences = read_babe(tmp_path, row_counts)
    assert [(row.spans, row.is_biased) for row in sentences] == [(((0, 4), (6, 10)), True), ((), False)]
    assert (row_counts.kept, row_counts.changed) == (2, {"a marked word is not in the sentence": 1})


@pytest.mark.parametrize("words", ["vile", "['a'", "[1]", "__import__('os')"])
def test_babe_names_the_row_of_a_malformed_word_list(tmp_path, words):
    (tmp_path / "a.csv").write_text(f"{BABE_HEADER}Vile.;a;Biased;{words}\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.csv, line 2: biased_words"):
        read_babe(tmp_path, RowCounts())


def test_swords_gives_the_targets_sentence_and_inflected_substitutes(tmp_path):
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(json.dumps(SWORDS).encode()))
    [target] = read_swords(tmp_path)
    [substitute] = target.substitutes
    assert (target.text, target.spans) == ("She bought two hats.", ((4, 10),))
    assert (substitute.forms, substitute.acceptance, substitute.is_accepted) == (
        ("took home", "taken home"),
        0.5,
        False,
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"{}")[:-4], "no complete gzip file"),
        (gzip.compress(b"{}"), "at contexts: Field required"),
        (gzip.compress(json.dumps(SWORDS | {"contexts": {}}).encode()), "refers to the id 'c'"),
    ],
    ids=["truncated", "empty", "dangling id"],
)
def test_a_damaged_swords_file_is_named(tmp_path, content, message):
    (tmp_path / "a.json.gz").write_bytes(content)
    with pytest.raises(InputError, match=rf"a\.json\.gz.*{message}"):
        read_swords(tmp_path)


@pytest.mark.parametrize(
    ("word", "part_of_speech", "phrase", "expected"),
    [
        ("cities", "NOUN", "urban area", "urban areas"),
        ("city", "NOUN", "town", "town"),
        ("running", "VERB", "go", "going"),
    ],
)
def test_a_substitute_takes_the_form_of_its_target(word, part_of_speech, phrase, expected):
    assert inflect_like(word, part_of_speech, phrase) == (expected,)


def test_null_is_a_rated_word(tmp_path):
    (tmp_path / "a.csv").write_text(",Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum\n1,null,4.5,9,3.25\n")
    assert read_word_ratings(tmp_path) == {"null": (4.5, 3.25)}


@pytest.mark.parametrize("rating", ["nan", "0", "high"])
def test_a_rating_off_the_scale_is_refused_with_its_line(tmp_path, rating):
    (tmp_path / "a.csv").write_text(f"Word,V.Mean.Sum,A.Mean.Sum\ncat,{rating},3\n")
    with pytest.raises(InputError, match=r"a\.csv, line 2"):
        read_word_ratings(tmp_path)


def test_the_codes_of_the_tweets_are_mapped_to_generic_frames(tmp_path):
    part = {
        "seq": ["a", "b", "c", "d"],
        "label": [["6"], ["13", "16"], ["14"], ["15"]],
        "labelset": ["1", "17"],
    }
    (tmp_path / "a.json").write_text(json.dumps({"train": part}))
    texts = read_frame_corpus(tmp_path, "overlap", RowCounts())
    assert [(text.text, text.label) for text in texts] == [("a", 7), ("b", 6), ("c", 14)]


@given(st.permutations([(f"article {index // 2}", index) for index in range(40)]))
def test_the_test_part_is_fixed_and_keeps_groups_whole(rows):
    splits = split_human_labels(rows, lambda row: row[0])
    assert sorted(index for _, index in splits["test"]) == [18, 19, 24, 25, 28, 29, 32, 33]
    assert [len(splits[name]) for name in ("train", "dev", "test")] == [28, 4, 8]
