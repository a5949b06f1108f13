from pathlib import Path

from argframe.conclusions.records import Conclusion
from argframe.conclusions.registry import DEFAULT_SYSTEM, STEERING_CONTROL, UNFRAMED_SYSTEM
from argframe.conclusions.systems.consensus.steering import detect_frame_hits
from argframe.data.judgements import Inference
from argframe.evaluation.judge.calibration import compute_verdict
from argframe.evaluation.judge.records import Calibration, JudgedWithSetting
from argframe.evaluation.judge.signals import SignalReader
from argframe.models.classifier import Classifier
from argframe.models.settings import Precision
from argframe.records import read_record, read_records, write_records


def main(
    steered: Path,
    unframed: Path,
    classifier: Path,
    nli: Path,
    embedder: Path,
    calibration: Path,
    measured: Path,
    precision: Precision,
    paper_unframed: Path | None = None,
) -> None:
    rows = list(read_records(steered, Conclusion))
    grader, judge_calibration = Classifier(classifier, precision), read_record(calibration, Calibration)

    def measure_hits(texts: list[str]) -> list[dict[str, float]]:
        hits = detect_frame_hits(grader, [(text, row.frame) for text, row in zip(texts, rows, strict=True)])
        return [{"hit": 100 * hit} for hit in hits]

    metrics = {DEFAULT_SYSTEM: measure_hits([row.conclusion for row in rows])}
    inferences = [Inference(topic=row.topic, premise=row.premise, conclusion=row.conclusion) for row in rows]
    signals = SignalReader(nli, embedder, precision).compute_signals(inferences)
    for row, values, row_signals in zip(rows, metrics[DEFAULT_SYSTEM], signals, strict=True):
        values["answered"] = 100 * bool(row.conclusion)
        values["valid"] = values["answered"] * compute_verdict(row_signals, judge_calibration).valid
    for system, file in {STEERING_CONTROL: unframed, UNFRAMED_SYSTEM: paper_unframed}.items():
        if file:
            texts_by_id = {row.id: row.conclusion for row in read_records(file, Conclusion)}
            metrics[system] = measure_hits([texts_by_id[row.id] for row in rows])
    records = (
        JudgedWithSetting(id=row.id, group=row.topic, system=system, setting=row.frame, metrics=values)
        for system, system_metrics in metrics.items()
        for row, values in zip(rows, system_metrics, strict=True)
    )
    write_records(measured, records)
