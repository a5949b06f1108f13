from collections.abc import Sequence
from pathlib import Path

from argframe.data.posts import Post
from argframe.models.classifier import Classifier
from argframe.models.settings import Precision
from argframe.records import read_records
from argframe.reframing.records import Sentence
from argframe.reframing.settings import PremiseSettings
from argframe.reframing.systems.entrust.premises import (
    filter_premises,
    select_likeliest_premises,
    split_posts,
)
from argframe.row_counts import RowCounts
from argframe.trial import PREMISES_PER_TRAIN_ROW, Trial
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 128


def main(
    posts: Path,
    model: Path,
    output: Path,
    shard: str,
    premises: PremiseSettings,
    precision: Precision,
    trial: Trial | None = None,
) -> None:
    classifier = Classifier(model, precision)

    def filter_block(block: Sequence[Post], row_counts: RowCounts) -> list[Sentence]:
        sentences = split_posts(block, premises, row_counts)
        if trial:
            return select_likeliest_premises(
                sentences, classifier, PREMISES_PER_TRAIN_ROW * len(block), row_counts
            )
        return filter_premises(sentences, classifier, row_counts)

    write_shard(output, shard, read_records(posts, Post), filter_block, BLOCK_SIZE)
