import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from argframe.data.markdown import extract_paragraphs
from argframe.data.posts import Post, read_posts
from argframe.progress import track_progress
from argframe.records import write_record, write_records
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed
from argframe.trial import Trial, sample_rows


def main(
    source: Path, posts: Path, row_counts_file: Path, post_share: float, seed: int, trial: Trial | None = None
) -> None:
    row_counts = RowCounts()

    raw_posts: Iterable[Post] = read_posts(source, row_counts)
    if trial:
        raw_posts = sample_rows(raw_posts, trial.train_row_count, row_counts)

    def clean_posts() -> Iterator[Post]:
        for post in track_progress(raw_posts, "posts"):
            if not trial and random.Random(derive_seed(seed, post.id)).random() >= post_share:
                row_counts.record_dropped("outside the sample of post_share")
            elif paragraphs := extract_paragraphs(post.text):
                yield post.model_copy(update={"text": "\n".join(paragraphs)})
            else:
                row_counts.record_dropped("only quotes, links or markup")

    write_records(posts, clean_posts())
    write_record(row_counts_file, row_counts)
