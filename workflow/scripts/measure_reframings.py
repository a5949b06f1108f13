from pathlib import Path

from argframe.models.causal_lm import CausalModel
from argframe.models.embeddings import Embedder
from argframe.models.entailment import Entailment
from argframe.models.settings import Precision
from argframe.records import read_records, write_record, write_records
from argframe.reframing.evaluator import ReframingEvaluator
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import MeasuredReframing, Reframing
from argframe.reframing.settings import JudgeSettings
from argframe.row_counts import RowCounts


def main(
    reframings: list[Path],
    lexicon: Path,
    similarity: Path,
    meaning_judge: Path,
    fluency_judge: Path,
    measured: Path,
    row_counts_file: Path,
    task: str,
    judges: JudgeSettings,
    precision: Precision,
) -> None:
    evaluator = ReframingEvaluator(
        Lexicon.from_file(lexicon),
        Embedder(similarity),
        Entailment(meaning_judge, precision),
        CausalModel.load_for_perplexities(fluency_judge),
        judges,
    )
    rows = [(path.stem, row) for path in reframings for row in read_records(path, Reframing) if row.spans]
    row_counts = RowCounts()
    metrics = evaluator.compute_metrics(
        [row for _, row in rows], task != "partisan", row_counts, neutrality=task != "fear"
    )
    records = (
        MeasuredReframing(system=system, id=row.id, group=row.id, metrics=values)
        for (system, row), values in zip(rows, metrics, strict=True)
    )
    write_records(measured, records)
    write_record(row_counts_file, row_counts)
