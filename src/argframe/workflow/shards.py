"""Scatter and gather, such that the number of shards changes no result.

Records are split into fixed-size blocks. No batch spans two blocks, and a shard consists of whole blocks.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched, islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from argframe.progress import track_progress
from argframe.records import Record, read_records, write_records
from argframe.row_counts import RowCounts


class Block(Record):
    number: int
    records: list[dict[str, Any]]
    tally: RowCounts


def write_shard[T](
    path: Path,
    shard: str,
    items: Iterable[T],
    process_block: Callable[[Sequence[T], RowCounts], Iterable[BaseModel]],
    block_size: int,
) -> None:
    """Process the blocks of `shard`, a name like `2-of-8`, as a stream."""
    shard_number, shard_count = map(int, shard.split("-of-"))

    def build_block(number: int, block: Sequence[T]) -> Block:
        row_counts = RowCounts()
        records = [record.model_dump(mode="json") for record in process_block(block, row_counts)]
        return Block(number=number, records=records, tally=row_counts)

    blocks = islice(enumerate(batched(items, block_size)), shard_number - 1, None, shard_count)
    write_records(path, (build_block(*block) for block in track_progress(blocks, f"blocks of {block_size}")))


def gather_shards(paths: Sequence[Path], row_counts: RowCounts) -> Iterator[dict[str, Any]]:
    """Yield the shards' records in input order, and add the row counts of each block to `row_counts`."""
    for block in heapq.merge(*(read_records(path, Block) for path in paths), key=lambda block: block.number):
        row_counts.merge_counts(block.tally)
        yield from block.records
