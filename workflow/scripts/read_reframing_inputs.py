from pathlib import Path

from argframe.data.entrust_release import Task, UserTask, read_task
from argframe.data.marked import MarkedText
from argframe.data.texts import read_marked_texts, read_phrases
from argframe.errors import InputError
from argframe.records import write_record, write_records
from argframe.reframing.documents.selection import find_editable_spans
from argframe.reframing.finders import SpanFinder
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.span_words import find_words_within
from argframe.row_counts import RowCounts
from argframe.trial import Trial, sample_rows


def main(
    source: Path,
    inputs: Path,
    row_counts_file: Path,
    task: Task | UserTask,
    max_characters: int,
    lexicon: Path | None = None,
    phrases: Path | None = None,
    trial: Trial | None = None,
) -> None:
    row_counts = RowCounts()
    if task == "own":
        items = read_marked_texts(source, row_counts)
    else:
        items = read_task(source, task)[0]
        row_counts.read = len(items)
    fear_lexicon = Lexicon.from_file(lexicon) if lexicon else Lexicon([])
    finder = SpanFinder(fear_lexicon, tuple(read_phrases(phrases) if phrases else ()))

    def assign_spans(item: MarkedText) -> MarkedText:
        if len(item.text) > max_characters:
            raise InputError(
                f"{source}, {item.id}: the text that starts {item.text[:40]!r} has {len(item.text)} "
                f"characters, and max_characters is {max_characters}. Split it into sentences."
            )
        if find_words_within(item.text, item.spans):
            return item
        if task == "own":
            [spans] = find_editable_spans([item.text], finder)
        else:
            spans = tuple((span.start, span.end) for span in finder.find_spans([item.text])[0])
        row_counts.record_changed(
            "no marks: spans were found" if spans else "nothing to replace: unchanged, and not scored"
        )
        return item.model_copy(update={"spans": spans})

    items = [assign_spans(item) for item in items]
    if not any(item.spans for item in items):
        raise InputError(
            f"{source}: no {task} text has anything to replace. Mark some words, [[like these]]."
        )
    if trial:
        items = sample_rows(items, trial.held_out_row_count, row_counts, lambda item: bool(item.spans))
    write_records(inputs, items)
    write_record(row_counts_file, row_counts)
