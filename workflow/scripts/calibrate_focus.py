from pathlib import Path

from argframe.conclusions.settings import GruenSettings
from argframe.conclusions.systems.paper.focus import calibrate_focus
from argframe.data.arguments import Argument
from argframe.models.embeddings import Embedder
from argframe.records import read_records, write_record


def main(arguments: Path, word_vectors: Path, focus: Path, gruen: GruenSettings) -> None:
    premises = [argument.premise for argument in read_records(arguments, Argument)]
    write_record(focus, calibrate_focus(premises, Embedder(word_vectors), gruen.unrelated_quantile))
