from pathlib import Path

from argframe.conclusions.records import Conclusion, ScoredCandidates
from argframe.conclusions.reranking import Weights, select_candidate
from argframe.data.arguments import Argument
from argframe.records import read_record, read_records, write_records


def main(arguments: Path, scored: Path, weights: Path, conclusions: Path) -> None:
    fitted_weights = read_record(weights, Weights)
    rows = zip(read_records(arguments, Argument), read_records(scored, ScoredCandidates), strict=True)
    records = (
        Conclusion.from_argument(argument, select_candidate(pool.candidates, fitted_weights).text)
        for argument, pool in rows
    )
    write_records(conclusions, records)
