from collections.abc import Sequence
from pathlib import Path

from argframe.conclusions.records import Candidates, ScoredCandidates
from argframe.conclusions.systems.paper.gruen import Grades
from argframe.conclusions.systems.paper.pipeline import PaperPipeline
from argframe.data.arguments import FramedArgument
from argframe.records import read_record, read_records
from argframe.row_counts import RowCounts
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 64

Row = tuple[FramedArgument, Candidates, Candidates]


def main(
    pipeline: PaperPipeline,
    arguments: Path,
    plain: Path,
    candidates: Path,
    grades: Path,
    output: Path,
    shard: str,
) -> None:
    scorer = pipeline.create_scorer(read_record(grades, Grades).sentences)

    def score_block(block: Sequence[Row], row_counts: RowCounts) -> list[ScoredCandidates]:
        row_counts.read += len(block)
        return pipeline.score_candidates(scorer, *zip(*block, strict=True))

    rows = zip(
        read_records(arguments, FramedArgument),
        read_records(plain, Candidates),
        read_records(candidates, Candidates),
        strict=True,
    )
    write_shard(output, shard, rows, score_block, BLOCK_SIZE)
