from pathlib import Path

from argframe.data.substitutes import RatedTarget
from argframe.evaluation.measured import OutputMetrics
from argframe.models.settings import Precision
from argframe.records import read_records, write_records
from argframe.reframing.meaning_checks import MEANING_CHECKS
from argframe.reframing.replacement import Replacement
from argframe.seeds import draw_seeded_sample


def main(
    targets: Path, model: Path, outcomes: Path, check: str, validation_rows: int, precision: Precision
) -> None:
    substitutes = {
        f"{target.id}/{index}": (target, substitute)
        for target in read_records(targets, RatedTarget)
        for index, substitute in enumerate(target.substitutes)
    }
    sample = {key: substitutes[key] for key in draw_seeded_sample(substitutes, validation_rows, 0, str)}
    replacements = [
        Replacement(target.text, target.spans[0], substitute.forms[0])
        for target, substitute in sample.values()
    ]
    scores = MEANING_CHECKS[check](model, precision, replacements)
    records = (
        OutputMetrics(id=key, group=target.id, metrics={"accepted": substitute.is_accepted, "score": score})
        for (key, (target, substitute)), score in zip(sample.items(), scores, strict=True)
    )
    write_records(outcomes, records)
