from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.records import read_records
from argframe.reframing.systems.entrust.pipeline import EntrustPipeline
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 32


def main(pipeline: EntrustPipeline, inputs: Path, output: Path, shard: str) -> None:
    write_shard(output, shard, read_records(inputs, MarkedText), pipeline.sample_candidates, BLOCK_SIZE)
