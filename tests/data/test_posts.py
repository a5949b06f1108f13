import io
import json
import tarfile
import zipfile

import pytest

from argframe.data.posts import Post, read_posts
from argframe.errors import InputError
from argframe.row_counts import RowCounts


def encode_jsonl(*posts):
    return "".join(json.dumps(post) + "\n" for post in posts).encode()


@pytest.fixture
def threads(tmp_path):
    opening = {"id": "aa", "link_id": "", "body": "Trams win.", "author_name": "someone"}
    members = {
        "threads/1_delta_x.json": encode_jsonl(opening, {"id": "bb", "link_id": "t3_aa", "body": "Why?"}),
        "threads/2_ah_y.json": encode_jsonl({"id": "cc", "link_id": "t3_zz", "body": "An insult."}),
        "threads/3_delta_z.json": encode_jsonl(opening),
    }
    path = tmp_path / "threads-ah_delta_.tar.bz2"
    with tarfile.open(path, "w:bz2") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def test_sampled_threads_give_each_delta_post_once(threads):
    row_counts = RowCounts()
    assert list(read_posts(threads.parent, row_counts)) == [
        Post(id="aa", thread="aa", text="Trams win."),
        Post(id="bb", thread="aa", text="Why?"),
    ]
    assert row_counts == RowCounts(read=3, dropped={"repeated post": 1})


def test_a_truncated_archive_is_rejected(threads):
    threads.write_bytes(threads.read_bytes()[:100])
    with pytest.raises(InputError, match="cannot be read to its end"):
        list(read_posts(threads, RowCounts()))


@pytest.mark.parametrize("thread_key", ["conversation_id", "root"])
def test_empty_and_deleted_posts_of_a_convokit_zip_are_dropped(tmp_path, thread_key):
    texts = ["Why?", None, "[deleted]", "[removed]"]
    posts = [{"id": f"t1_{n}", thread_key: "t3_aa", "text": text} for n, text in enumerate(texts)]
    with zipfile.ZipFile(tmp_path / "corpus.zip", "w") as archive:
        archive.writestr("corpus/speakers.json", "{}")
        archive.writestr("corpus/utterances.jsonl", encode_jsonl(*posts))
    row_counts = RowCounts()
    assert list(read_posts(tmp_path, row_counts)) == [Post(id="t1_0", thread="aa", text="Why?")]
    assert row_counts == RowCounts(read=4, dropped={"null or empty post": 1, "deleted or removed post": 2})


def test_posts_stream_up_to_a_malformed_line(tmp_path):
    path = tmp_path / "utterances.jsonl"
    path.write_bytes(encode_jsonl({"id": "a", "root": "a", "text": "First"}, {"id": "b", "root": "a"}))
    posts = read_posts(path, RowCounts())
    assert next(posts).text == "First"
    with pytest.raises(InputError, match=r"line 2: not a post \(text: Field required\)"):
        next(posts)


def test_a_file_without_posts_is_rejected(tmp_path):
    (tmp_path / "utterances.jsonl").touch()
    with pytest.raises(InputError, match="holds no post"):
        list(read_posts(tmp_path, RowCounts()))
