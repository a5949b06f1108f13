from pathlib import Path
from typing import Literal

from argframe.data.arguments import FramedArgument
from argframe.data.frames import FRAMES, count_terms, rank_distinctive_terms
from argframe.data.labelled_texts import LabelledText
from argframe.io import write_csv
from argframe.models.loading import load_tokenizer
from argframe.models.tokens import encode_text
from argframe.records import read_records, write_record

TERMS_PER_FRAME = 25


def main(
    corpus: Path,
    generator: Path,
    table: Path,
    top_terms: Path,
    count: Literal["tokens", "texts"],
    arguments: Path | None = None,
) -> None:
    tokenizer = load_tokenizer(generator)
    texts = [(text.label, text.text) for text in read_records(corpus, LabelledText)]
    if arguments:
        framed = (argument for argument in read_records(arguments, FramedArgument) if argument.frame)
        texts += [(argument.mapped_frame, f"{argument.premise} {argument.conclusion}") for argument in framed]
    terms = count_terms(
        ((frame, encode_text(tokenizer, text)) for frame, text in texts), once_per_text=count == "texts"
    )
    write_record(table, terms)
    rows = (
        (number, frame.name, rank, str(tokenizer.decode([token])).strip(), terms.counts[number][token])
        for number, frame in FRAMES.items()
        for rank, token in enumerate(rank_distinctive_terms(terms, number)[:TERMS_PER_FRAME], start=1)
    )
    write_csv(top_terms, ["frame", "name", "rank", "term", "count"], rows)
