from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.records import read_records, write_records
from argframe.reframing.records import Entailments, Samples
from argframe.reframing.systems.entrust.pipeline import EntrustPipeline


def main(
    pipeline: EntrustPipeline,
    inputs: Path,
    candidates: Path,
    reframings: Path,
    entailment: Path | None = None,
) -> None:
    items, samples = list(read_records(inputs, MarkedText)), list(read_records(candidates, Samples))
    scores = list(read_records(entailment, Entailments)) if entailment else None
    write_records(reframings, pipeline.select_reframings(items, samples, scores))
