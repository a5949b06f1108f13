from pathlib import Path

from argframe.data.entrust_release import read_task
from argframe.records import write_record
from argframe.reframing.detection import evaluate_fear_finder
from argframe.reframing.lexicon import Lexicon


def main(source: Path, lexicon: Path, result: Path) -> None:
    items, _ = read_task(source, "fear")
    write_record(
        result, evaluate_fear_finder((item for item in items if item.spans), Lexicon.from_file(lexicon))
    )
