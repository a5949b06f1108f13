from itertools import batched
from pathlib import Path

from argframe.conclusions.systems.paper.gruen import Grade, Grades, grade_sentences
from argframe.data.arguments import Argument
from argframe.models.classifier import Classifier
from argframe.models.settings import Precision
from argframe.models.unmasked_perplexity import UnmaskedPerplexity
from argframe.progress import track_progress
from argframe.records import read_records, write_record
from argframe.text import split_sentences

BLOCK_SIZE = 512


def main(arguments: Path, gruen_lm: Path, cola_classifier: Path, grades: Path, precision: Precision) -> None:
    premises = (argument.premise for argument in read_records(arguments, Argument))
    sentences = list(dict.fromkeys(sentence for premise in premises for sentence in split_sentences(premise)))
    models = UnmaskedPerplexity(gruen_lm, precision), Classifier(cola_classifier, precision)
    grades_by_sentence: dict[str, Grade] = {}
    for block in track_progress(list(batched(sentences, BLOCK_SIZE)), f"blocks of {BLOCK_SIZE}"):
        grades_by_sentence |= grade_sentences(block, *models)
    write_record(grades, Grades(sentences=grades_by_sentence))
