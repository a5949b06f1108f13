from pathlib import Path

from argframe.records import read_records, write_records
from argframe.report.rows import write_rows
from argframe.study.analysis import Study
from argframe.study.designs import KeyEntry
from argframe.study.ratings import Problem, filter_ratings, read_ratings


def main(key: Path, returned: Path, ratings: Path, votes: Path, problems: Path, study: str) -> None:
    entries = list(read_records(key, KeyEntry))
    items = {entry.item_id: entry.item for entry in entries if entry.side != "both"}
    filtered = filter_ratings(read_ratings(returned), study, items)
    write_records(ratings, filtered.ratings)
    write_records(votes, Study(entries, filtered.ratings).collect_votes())
    write_rows(problems, Problem, filtered.problems)
