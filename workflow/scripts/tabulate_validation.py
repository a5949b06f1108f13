from pathlib import Path

from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.records import read_records
from argframe.report import validation_rows
from argframe.report.rows import ValidationScore, write_rows
from argframe.workflow.settings import Data


def main(
    spans: list[Path],
    checks: list[Path],
    edits: list[Path],
    verdicts: Path,
    frames: Path,
    table: Path,
    data: Data,
    resamples: int,
    seed: int,
) -> None:
    corpora = {"bias": data.bias_marks, "fear": data.reframing_test}
    edit_datasets = f"{data.substitutes}+{data.word_ratings}"
    components: list[tuple[str, str, Path, validation_rows.Describer]] = [
        *(
            (f"finder/{path.stem}", corpora[path.parent.name], path, validation_rows.describe_finder)
            for path in spans
        ),
        *((f"check/{path.stem}", data.substitutes, path, validation_rows.describe_check) for path in checks),
        *((f"reframing/{path.stem}", edit_datasets, path, validation_rows.describe_edits) for path in edits),
        ("validity_judge", data.key_points, verdicts, validation_rows.describe_classifier),
        ("frame_classifier", "+".join(data.frames), frames, validation_rows.describe_frame_classifier),
    ]
    rows = (
        row
        for component, dataset, path, describe in components
        for row in validation_rows.build_validation_rows(
            component, dataset, list(read_records(path, OutputMetrics)), describe, Resampler(resamples, seed)
        )
    )
    write_rows(table, ValidationScore, rows)
