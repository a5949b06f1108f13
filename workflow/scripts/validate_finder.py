from collections.abc import Sequence
from functools import partial
from pathlib import Path

from argframe.data.babe import AnnotatedSentence
from argframe.data.entrust_release import read_task
from argframe.data.texts import read_phrases
from argframe.evaluation.measured import OutputMetrics
from argframe.models.settings import Precision
from argframe.records import read_records, write_records
from argframe.reframing.detector import LoadednessScorer
from argframe.reframing.documents.selection import find_editable_spans
from argframe.reframing.finders import SpanFinder
from argframe.reframing.human_agreement import count_span_matches
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.systems.substitution.settings import BestReframingSettings
from argframe.seeds import draw_seeded_sample


def main(
    sentences: Path,
    lexicon: Path,
    phrases: Path,
    outcomes: Path,
    corpus: str,
    settings: BestReframingSettings,
    validation_rows: int,
    precision: Precision,
    detector: Path | None = None,
) -> None:
    sample = draw_seeded_sample(read_sentences(corpus, sentences), validation_rows, 0, lambda item: item.id)
    detect_words = (
        partial(LoadednessScorer(detector, precision).detect_words, settings=settings) if detector else None
    )
    finder = SpanFinder(Lexicon.from_file(lexicon), tuple(read_phrases(phrases)), detect_words)
    records = (
        OutputMetrics(
            id=item.id,
            group=item.article,
            metrics=count_span_matches(item.text, spans, item.spans) | {"unbiased": item.is_biased is False},
        )
        for item, spans in zip(
            sample, find_editable_spans([item.text for item in sample], finder), strict=True
        )
    )
    write_records(outcomes, records)


def read_sentences(corpus: str, source: Path) -> Sequence[AnnotatedSentence]:
    if corpus == "fear":
        items, _ = read_task(source, "fear")
        return [AnnotatedSentence(**dict(item), article=item.id, is_biased=None) for item in items]
    return list(read_records(source, AnnotatedSentence))
