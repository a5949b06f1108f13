from pathlib import Path

from argframe.conclusions.records import Conclusion
from argframe.data.arguments import Argument
from argframe.data.judgements import Inference
from argframe.evaluation.controls import build_control_conclusions
from argframe.evaluation.judge.calibration import compute_verdict
from argframe.evaluation.judge.records import NO_CONCLUSION, Calibration, JudgedConclusion
from argframe.evaluation.judge.signals import SignalReader
from argframe.models.settings import Precision
from argframe.records import read_record, read_records, write_record, write_records
from argframe.row_counts import RowCounts
from argframe.seeds import draw_seeded_sample


def main(
    arguments: Path,
    nli: Path,
    embedder: Path,
    calibration: Path,
    judged: Path,
    row_counts_file: Path,
    system: str,
    max_arguments: int | None,
    seed: int,
    precision: Precision,
    conclusions: Path | None = None,
) -> None:
    split = list(read_records(arguments, Argument))
    texts_by_id = (
        {row.id: row.conclusion for row in read_records(conclusions, Conclusion)} if conclusions else None
    )
    rows = [
        (name, argument, Inference(topic=argument.topic, premise=argument.premise, conclusion=text))
        for argument in draw_seeded_sample(split, max_arguments, seed, lambda row: row.id)
        for name, text in (
            {system: texts_by_id[argument.id]}
            if texts_by_id
            else build_control_conclusions(argument, split, seed)
        ).items()
    ]
    reader, judge_calibration = SignalReader(nli, embedder, precision), read_record(calibration, Calibration)
    inferences = [inference for *_, inference in rows]
    records = (
        JudgedConclusion(
            id=argument.id,
            group=argument.topic,
            system=name,
            metrics=(
                compute_verdict(signals, judge_calibration) if inference.conclusion.strip() else NO_CONCLUSION
            ).metrics,
        )
        for (name, argument, inference), signals in zip(rows, reader.compute_signals(inferences), strict=True)
    )
    write_records(judged, records)
    row_counts = RowCounts(read=len(rows))
    row_counts.record_changed(
        "cut at the judge's length", sum(not reader.fits_context(row) for row in inferences)
    )
    write_record(row_counts_file, row_counts)
