from pathlib import Path

from argframe.data.arguments import Argument
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.settings import BertScoreSettings
from argframe.records import read_records


def main(arguments: Path, model: Path, vectors: Path, bertscore: BertScoreSettings) -> None:
    references = (argument.conclusion for argument in read_records(arguments, Argument))
    BertScorer(model, bertscore, "fp32").save_vectors(references, vectors)
