from pathlib import Path

from argframe.conclusions.records import GeneratedCandidates
from argframe.conclusions.systems.consensus.pipeline import ConsensusPipeline
from argframe.conclusions.systems.consensus.settings import CurveSettings
from argframe.data.arguments import Argument
from argframe.data.judgements import Inference
from argframe.evaluation.judge.calibration import compute_verdict
from argframe.evaluation.judge.records import Calibration, JudgedWithSetting
from argframe.evaluation.judge.signals import SignalReader
from argframe.models.settings import Precision
from argframe.records import read_record, read_records, write_records
from argframe.seeds import draw_seeded_sample


def main(
    pipeline: ConsensusPipeline,
    arguments: Path,
    candidates: Path,
    nli: Path,
    embedder: Path,
    calibration: Path,
    measured: Path,
    curve: CurveSettings,
    seed: int,
    precision: Precision,
) -> None:
    sample = draw_seeded_sample(read_records(arguments, Argument), curve.arguments, seed, lambda row: row.id)
    pools_by_id = {pool.id: pool for pool in read_records(candidates, GeneratedCandidates)}
    pools = [pools_by_id[argument.id] for argument in sample]
    rows = [
        (novelty, argument, Inference(topic=argument.topic, premise=argument.premise, conclusion=text))
        for novelty in curve.values
        for argument, text in zip(sample, pipeline.select_conclusions(sample, pools, novelty), strict=True)
    ]
    signals = SignalReader(nli, embedder, precision).compute_signals([inference for *_, inference in rows])
    judge_calibration = read_record(calibration, Calibration)
    records = (
        JudgedWithSetting(
            id=argument.id,
            group=argument.topic,
            system=pipeline.name,
            setting=str(novelty),
            metrics=compute_verdict(row_signals, judge_calibration).metrics,
        )
        for (novelty, argument, _), row_signals in zip(rows, signals, strict=True)
    )
    write_records(measured, records)
