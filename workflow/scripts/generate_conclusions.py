from collections.abc import Sequence
from pathlib import Path

from argframe.conclusions.records import Candidates
from argframe.conclusions.systems.paper.pipeline import PaperPipeline, Search
from argframe.data.arguments import FramedArgument
from argframe.records import read_records
from argframe.row_counts import RowCounts
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 64


def main(pipeline: PaperPipeline, arguments: Path, output: Path, search: Search, shard: str) -> None:
    def generate_block(block: Sequence[FramedArgument], row_counts: RowCounts) -> list[Candidates]:
        return pipeline.generate_candidates(block, search, row_counts)

    write_shard(output, shard, read_records(arguments, FramedArgument), generate_block, BLOCK_SIZE)
