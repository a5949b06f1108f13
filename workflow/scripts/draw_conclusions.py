from pathlib import Path

from argframe.conclusions.systems.consensus.pipeline import ConsensusPipeline
from argframe.data.arguments import Argument
from argframe.records import read_records
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 64


def main(pipeline: ConsensusPipeline, arguments: Path, output: Path, shard: str) -> None:
    write_shard(output, shard, read_records(arguments, Argument), pipeline.generate_candidates, BLOCK_SIZE)
