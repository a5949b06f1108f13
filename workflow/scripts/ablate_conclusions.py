from pathlib import Path

from argframe.conclusions.records import Conclusion, GeneratedCandidates
from argframe.conclusions.systems.consensus.ablations import select_ablated_text
from argframe.data.arguments import Argument
from argframe.records import read_records, write_records


def main(arguments: Path, candidates: Path, conclusions: Path, system: str) -> None:
    texts = (select_ablated_text(system, pool) for pool in read_records(candidates, GeneratedCandidates))
    write_records(
        conclusions, map(Conclusion.from_argument, read_records(arguments, Argument), texts, strict=True)
    )
