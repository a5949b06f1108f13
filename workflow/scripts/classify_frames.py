from pathlib import Path

from argframe.conclusions.frame_assignment import rank_frames
from argframe.data.arguments import FramedArgument
from argframe.data.frames import FRAME_NUMBERS
from argframe.models.classifier import Classifier
from argframe.models.settings import Precision
from argframe.progress import track_progress
from argframe.records import read_records, write_records


def main(mapped: list[Path], model: Path, framed: list[Path], precision: Precision) -> None:
    classifier = Classifier(model, precision)
    for source, target in track_progress(list(zip(mapped, framed, strict=True)), "splits"):
        arguments = list(read_records(source, FramedArgument))
        conclusion_frames = classifier.predict_labels([argument.conclusion for argument in arguments])
        premise_rankings = rank_frames(classifier, [argument.premise for argument in arguments])
        classified = (
            argument.model_copy(
                update={
                    "conclusion_frame": FRAME_NUMBERS[conclusion],
                    "premise_frame": FRAME_NUMBERS[top_frame],
                }
            )
            for argument, conclusion, (top_frame, *_) in zip(
                arguments, conclusion_frames, premise_rankings, strict=True
            )
        )
        write_records(target, classified)
