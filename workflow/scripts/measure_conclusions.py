from pathlib import Path

from argframe.conclusions.records import Conclusion
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.reference_metrics import compute_reference_metrics
from argframe.evaluation.settings import BertScoreSettings
from argframe.records import read_records, write_records


def main(
    conclusions: Path, model: Path, references: Path, measured: Path, bertscore: BertScoreSettings
) -> None:
    rows = list(read_records(conclusions, Conclusion))
    # Always fp32, so that a reported score does not depend on the hardware.
    scorer = BertScorer(model, bertscore, "fp32")
    scorer.load_vectors(references)
    metrics = compute_reference_metrics([(row.conclusion, row.reference) for row in rows], scorer)
    records = (
        OutputMetrics(
            id=row.id, group=row.topic, metrics={name: 100 * value for name, value in values.items()}
        )
        for row, values in zip(rows, metrics, strict=True)
    )
    write_records(measured, records)
