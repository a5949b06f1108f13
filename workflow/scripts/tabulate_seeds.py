from pathlib import Path

from argframe.evaluation.measured import OutputMetrics
from argframe.records import read_records
from argframe.report.conclusion_tables import build_seed_rows
from argframe.report.rows import SeedSpread, write_rows


def main(measured: list[Path], table: Path) -> None:
    write_rows(
        table,
        SeedSpread,
        build_seed_rows({path.stem: list(read_records(path, OutputMetrics)) for path in measured}),
    )
