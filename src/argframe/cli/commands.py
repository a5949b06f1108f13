"""The commands `conclude`, `frames`, `judge` and `inspect`. Input is validated before a model loads."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from argframe.apply import Concluder, FrameClassifier, Judge, Question
from argframe.apply.frame_classifier import check_frame_text
from argframe.apply.judge import read_inferences
from argframe.apply.model_options import ModelOptions
from argframe.apply.runs import find_default_run, read_frame_labels
from argframe.apply.validation import read_questions, validate_question
from argframe.cli.emitting import (
    emit_records,
    keep_replies_until_done,
    report_notes,
    track_unless_on_terminal,
)
from argframe.cli.inspection import READERS
from argframe.cli.output_files import check_output
from argframe.cli.screen import print_message
from argframe.cli.views import format_classifications, format_conclusions, format_records, format_verdicts
from argframe.data.texts import read_text_rows
from argframe.errors import InputError
from argframe.locations import ROOT
from argframe.row_counts import RowCounts


def run_conclude(
    run: Path | None,
    system: str | None,
    frames: Sequence[str],
    source: Question | Path,
    explain: bool,
    output: Path | None,
    novelty: float | None,
    options: ModelOptions,
) -> None:
    run = run or find_default_run()
    labels = set(read_frame_labels(run) if run else ())

    def load_questions() -> Iterable[Question]:
        if isinstance(source, Path):
            return read_questions(source, frames, labels)
        return [
            validate_question(source.model_copy(update={"frames": tuple(frames)}), "the command line", labels)
        ]

    check_output(
        output, source if isinstance(source, Path) else None, run, options.prompt, ROOT / "resources"
    )
    count = sum(1 for _ in load_questions())
    with keep_replies_until_done(output) as cache_directory:
        concluder = Concluder(run, system, novelty=novelty, **vars(options), cache_directory=cache_directory)
        for note in concluder.notes:
            print_message(note)
        if explain and not concluder.reranks:
            print_message(f"{concluder.system} does not rerank, so it has no choice to explain.")
        results = concluder.conclude_all(track_unless_on_terminal(load_questions(), count, output))
        view = partial(format_conclusions, explain=explain)
        emit_records(report_notes(results, output), output, view, set() if explain else {"candidates"})


def run_frames(run: Path | None, source: str | Path, output: Path | None) -> None:
    def load_texts() -> Iterator[tuple[str, str]]:
        if isinstance(source, str):
            yield "1", check_frame_text(source, "the command line")
        else:
            for number, row in enumerate(read_text_rows(source), start=1):
                yield row["id"] or str(number), check_frame_text(row["text"], row.location)

    run = run or find_default_run()
    check_output(output, source if isinstance(source, Path) else None, run, ROOT / "resources")
    count = sum(1 for _ in load_texts())
    classifier = FrameClassifier(run)
    for note in classifier.notes:
        print_message(note)
    results = track_unless_on_terminal(classifier.classify_identified_texts(load_texts()), count, output)
    emit_records(results, output, format_classifications)


def run_judge(run: Path | None, file: Path, output: Path | None, options: ModelOptions) -> None:
    check_output(output, file, run, ROOT / "resources")
    count = sum(1 for _ in read_inferences(file))
    with keep_replies_until_done(output) as cache_directory:
        judge = Judge(run, model=options.model, base_url=options.base_url, cache_directory=cache_directory)
        results = track_unless_on_terminal(judge.judge_all(read_inferences(file)), count, output)
        emit_records(report_notes(results, output), output, format_verdicts)


def run_inspect(kind: str, file: Path, output: Path | None) -> None:
    if kind not in READERS:
        raise InputError(f"There is no kind {kind}. Choose from: {', '.join(READERS)}.")
    check_output(output, file)
    row_counts = RowCounts()
    records = list(READERS[kind](file, row_counts))
    if not records:
        raise InputError(f"{file}: holds no record. {' '.join(row_counts.dropped)}".strip())
    emit_records(records, output, format_records)
    print_message(f"{file}: {len(records)} records.")
    for outcome, counts in {"dropped": row_counts.dropped, "kept": row_counts.changed}.items():
        for reason, count in counts.items():
            print_message(f"{count} {outcome}: {reason}")
