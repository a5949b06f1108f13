from pathlib import Path

from argframe.conclusions.records import Conclusion, GeneratedCandidates
from argframe.conclusions.systems.consensus.pipeline import ConsensusPipeline
from argframe.data.arguments import Argument
from argframe.records import read_records, write_records


def main(
    pipeline: ConsensusPipeline, arguments: Path, candidates: Path, conclusions: Path, novelty: float
) -> None:
    rows = list(read_records(arguments, Argument))
    texts = pipeline.select_conclusions(rows, list(read_records(candidates, GeneratedCandidates)), novelty)
    write_records(conclusions, map(Conclusion.from_argument, rows, texts, strict=True))
