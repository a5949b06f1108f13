from collections.abc import Sequence
from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.records import read_records
from argframe.reframing.records import Entailments, Samples
from argframe.reframing.systems.entrust.pipeline import EntrustPipeline
from argframe.row_counts import RowCounts
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 32


def main(pipeline: EntrustPipeline, inputs: Path, candidates: Path, output: Path, shard: str) -> None:
    def score_block(block: Sequence[tuple[MarkedText, Samples]], row_counts: RowCounts) -> list[Entailments]:
        row_counts.read += len(block)
        return pipeline.score_entailment(*zip(*block, strict=True))

    rows = zip(read_records(inputs, MarkedText), read_records(candidates, Samples), strict=True)
    write_shard(output, shard, rows, score_block, BLOCK_SIZE)
