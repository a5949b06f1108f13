import json

import pytest

from argframe.data.frame_corpora import read_frame_corpus
from argframe.errors import InputError
from argframe.row_counts import RowCounts


def build_issue_json(key, text):
    framing = {coder: [{"start": 0, "end": len(text), "code": 9.0}] for coder in "ab"}
    return json.dumps({key: {"text": text, "irrelevant": 0, "annotations": {"framing": framing, "tone": {}}}})


def read_corpus_files(directory, files, row_counts=None):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(content, encoding="utf-8")
    texts = read_frame_corpus(directory, "identical", row_counts or RowCounts())
    return [(text.text, text.label, text.group) for text in texts]


def test_both_media_frames_layouts_are_read_and_other_files_are_ignored(tmp_path):
    files = {
        "codes.json": '{"1.0": "Economic"}',
        "README.txt": "About the corpus",
        "air.json": build_issue_json("air-1", "Smog harms"),
        "water/water_labeled.json": build_issue_json("water-1", "Lead pipes"),
        "water/water_all_with_duplicates.json": build_issue_json("water-2", "Lead pipes"),
    }
    assert read_corpus_files(tmp_path, files) == [("Smog harms", 9, "air-1"), ("Lead pipes", 9, "water-1")]


def test_later_issues_of_a_media_frames_copy_are_skipped_and_counted(tmp_path):
    row_counts = RowCounts()
    names = ["climate", "deathpenalty", "guncontrol", "housing", "immigration", "samesex", "tobacco"]
    files = {f"{name}/{name}_labeled.json": build_issue_json(f"{name}-1", name) for name in names}
    texts = [text for text, _, _ in read_corpus_files(tmp_path, files, row_counts)]
    assert texts == ["housing", "immigration", "samesex", "tobacco"]
    assert (row_counts.read, row_counts.kept) == (14, 4)
    assert row_counts.dropped["not one of the paper's three issues"] == 6


def test_any_issue_is_read_outside_a_media_frames_copy(tmp_path):
    files = {f"{name}.json": build_issue_json(f"{name}-1", name) for name in ("climate", "immigration")}
    assert [text for text, _, _ in read_corpus_files(tmp_path, files)] == ["climate", "immigration"]


def test_annotation_files_without_text_are_skipped_and_counted(tmp_path):
    row_counts = RowCounts()
    files = {
        "annotations/smoking.json": build_issue_json("smoking-1", "Tar").replace('"text"', '"title"'),
        "output/smoking.json": build_issue_json("smoking-1", "Tar"),
        "smoking_config.json": '{"name": "smoking"}',
    }
    assert read_corpus_files(tmp_path, files, row_counts) == [("Tar", 9, "smoking-1")]
    assert (row_counts.read, row_counts.kept, row_counts.dropped["the article has no text"]) == (4, 1, 2)


def test_an_article_in_two_files_is_read_once(tmp_path):
    row_counts = RowCounts()
    assert (
        len(
            read_corpus_files(
                tmp_path, dict.fromkeys(["a.json", "b.json"], build_issue_json("air-1", "Smog")), row_counts
            )
        )
        == 1
    )
    assert row_counts.dropped["already read from another file"] == 1


def test_a_table_groups_its_sentences_by_their_words(tmp_path):
    row_counts = RowCounts()
    table = 'sentence,label\n"Fares rose, again.",1\n,2\nUnlabelled,\n'
    assert read_corpus_files(tmp_path, {"frac.csv": table}, row_counts) == [
        ("Fares rose, again.", 1, "fares rose again")
    ]
    assert row_counts == RowCounts(read=3, dropped={"no words": 1, "no frame": 1})


def test_forum_sentences_are_detokenised_and_need_one_frame(tmp_path):
    row_counts = RowCounts()
    forum = {
        "dev": {"seq": ["It is n't \" free \" ( it 's $ 5 ) , is it ?"], "label": [["1"]]},
        "test": {"seq": ["Both at once ."], "label": [["5", "7"]]},
        "labelset": ["1", "5", "7"],
    }
    ((text, label, _),) = read_corpus_files(tmp_path, {"forum.json": json.dumps(forum)}, row_counts)
    assert (text, label) == ("It isn't \"free\" (it's $5), is it?", 1)
    assert row_counts == RowCounts(read=2, dropped={"several frames": 1})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sentence,label\nFares,16\n", "line 2: '16' is not a known label"),
        ('{"1.0": "Economic"}', "holds no text with a frame"),
        ('{"a":\n?}', "line 2: broken JSON"),
        ('{"a": {"annotations": {}}}', "issue files that include the articles' text"),
        ('{"a": {"text": [], "annotations": {}}}', "at a/text: Input should be a valid string"),
        ('{"dev": {"seq": ["a"], "label": []}}', "1 sentences but 0 labels"),
        ('{"dev": {"seq": ["a"], "label": [[0]]}}', r"dev/label/0: \[0\] is no frame"),
    ],
)
def test_a_bad_corpus_is_rejected(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_corpus_files(tmp_path, {"corpus": content})
