from pathlib import Path

from argframe.data.substitutes import RatedTarget
from argframe.data.warriner import read_word_ratings
from argframe.evaluation.measured import OutputMetrics
from argframe.records import read_records, write_records
from argframe.reframing.human_agreement import rate_reframing
from argframe.reframing.records import Reframing


def main(targets: Path, reframings: Path, word_ratings: Path, outcomes: Path) -> None:
    targets_by_id = {target.id: target for target in read_records(targets, RatedTarget)}
    norms = read_word_ratings(word_ratings)
    records = (
        OutputMetrics(
            id=row.id, group=row.id, metrics=rate_reframing(targets_by_id[row.id], row.reframed, norms)
        )
        for row in read_records(reframings, Reframing)
    )
    write_records(outcomes, records)
