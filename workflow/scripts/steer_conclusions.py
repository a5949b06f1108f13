from pathlib import Path

from argframe.conclusions.distinct import DistinctConclusions
from argframe.conclusions.frame_assignment import rank_frames, suggest_frames
from argframe.conclusions.records import Conclusion
from argframe.conclusions.systems.consensus.pipeline import ConsensusPipeline
from argframe.conclusions.systems.consensus.settings import SteeringSettings
from argframe.data.arguments import Argument
from argframe.records import read_records, write_records
from argframe.row_counts import RowCounts
from argframe.seeds import draw_seeded_sample


def main(
    pipeline: ConsensusPipeline,
    arguments: Path,
    steered: Path,
    unframed: Path,
    steering: SteeringSettings,
    novelty: float,
    seed: int,
) -> None:
    sample = draw_seeded_sample(
        read_records(arguments, Argument), steering.premises, seed, lambda row: row.id
    )
    rankings = rank_frames(pipeline.frame_classifier, [argument.premise for argument in sample])
    rows = [
        argument.model_copy(update={"frame": frame})
        for argument, probabilities in zip(sample, rankings, strict=True)
        for frame in suggest_frames(probabilities)
    ]
    generations = map(
        DistinctConclusions().replace_repetition, rows, pipeline.generate_conclusions(rows), strict=True
    )
    texts = [generation.text for generation in generations]
    write_records(steered, map(Conclusion.from_argument, rows, texts, strict=True))

    rows = [argument.model_copy(update={"frame": ""}) for argument in sample]
    texts = pipeline.select_conclusions(rows, pipeline.generate_candidates(rows, RowCounts()), novelty)
    write_records(unframed, map(Conclusion.from_argument, rows, texts, strict=True))
