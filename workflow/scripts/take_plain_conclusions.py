from pathlib import Path

from argframe.conclusions.records import Candidates, Conclusion
from argframe.data.arguments import Argument
from argframe.records import read_records, write_records


def main(arguments: Path, generated: Path, conclusions: Path) -> None:
    rows = zip(read_records(arguments, Argument), read_records(generated, Candidates), strict=True)
    write_records(
        conclusions,
        (Conclusion.from_argument(argument, candidates.texts[0]) for argument, candidates in rows),
    )
