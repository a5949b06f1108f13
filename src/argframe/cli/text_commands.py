"""The commands `detect` and `reframe`. Input is validated before a model loads."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from argframe.apply import Detector, Reframed, Reframer
from argframe.apply.documents import PreparedText, prepare_document, prepare_text
from argframe.apply.model_options import ModelOptions
from argframe.apply.reframed import NOTHING_TO_CHANGE
from argframe.apply.runs import find_default_run
from argframe.cli.emitting import (
    emit_records,
    keep_replies_until_done,
    report_notes,
    track_unless_on_terminal,
)
from argframe.cli.output_files import SUFFIXES, check_output
from argframe.cli.review_page import render_review_page
from argframe.cli.screen import print_message
from argframe.cli.views import format_detections, format_reframings
from argframe.data.files import DecodedText, decode_file, find_file
from argframe.data.marked import HEAD
from argframe.data.prose import Syntax
from argframe.data.tables import TABLE_PATTERNS, is_table
from argframe.data.texts import read_text_rows
from argframe.errors import InputError
from argframe.io import write_atomically
from argframe.locations import ROOT

MARKDOWN_SUFFIXES = (".md", ".markdown")
DOCUMENT_SUFFIXES = (".txt", *MARKDOWN_SUFFIXES)
PAGE_SUFFIX = ".html"


def run_detect(run: Path | None, phrases: Path | None, source: str | Path, output: Path | None) -> None:
    run = run or find_default_run()
    check_output(output, source if isinstance(source, Path) else None, phrases, run, ROOT / "resources")
    document = _read_document(source)
    count = sum(1 for _ in _prepare_records(source, document))
    detector = Detector(run, phrases)
    for note in detector.notes:
        print_message(note)
    results = track_unless_on_terminal(
        detector.detect_prepared_texts(_prepare_records(source, document)), count, output
    )
    emit_records(report_notes(results, output), output, format_detections)


def run_reframe(
    run: Path | None,
    phrases: Path | None,
    source: str | Path,
    output: Path | None,
    system: str | None,
    explain: bool,
    options: ModelOptions,
) -> None:
    run = run or find_default_run()
    inputs = source if isinstance(source, Path) else None, phrases, run, options.prompt, ROOT / "resources"
    check_output(output, *inputs, suffixes=(*SUFFIXES, *DOCUMENT_SUFFIXES, PAGE_SUFFIX))
    suffix = output.suffix.lower() if output else ""
    document = _read_document(source)
    with keep_replies_until_done(output) as cache_directory:
        reframer = Reframer(run, phrases, system=system, **vars(options), cache_directory=cache_directory)
        for note in reframer.notes:
            print_message(note)
        if output and suffix == PAGE_SUFFIX:
            if isinstance(source, Path) and not document:
                raise InputError(
                    f"{source} holds records, and a review page shows one text or Markdown file."
                )
            _write_review_page(reframer, document or str(source), output)
        elif output and suffix in DOCUMENT_SUFFIXES and document:
            _write_document(reframer, document, output)
        else:
            count = sum(1 for _ in map(reframer.check_limits, _prepare_records(source, document)))
            results = reframer.reframe_prepared_texts(_prepare_records(source, document))
            _write_records(
                report_notes(track_unless_on_terminal(results, count, output), output), output, explain
            )


def _write_records(results: Iterable[Reframed], output: Path | None, explain: bool) -> None:
    if output and output.suffix.lower() in DOCUMENT_SUFFIXES:
        with write_atomically(output) as path, path.open("w", encoding="utf-8", newline="") as stream:
            stream.writelines(result.reframed + "\n" for result in results)
    else:
        emit_records(
            results,
            output,
            partial(format_reframings, explain=explain),
            set() if explain else {"suggestions"},
        )


def _write_document(reframer: Reframer, document: DecodedText, output: Path) -> None:
    """Replace each block of the source by its result. Notes go to stderr, with their line."""
    blocks = _prepare_blocks(document)
    source, position, pieces, has_spans = blocks[0].document.prose.source, 0, [], False
    for block, result in _reframe_blocks(reframer, blocks, output):
        pieces += [source[position : block.extent[0]], result.reframed]
        position = block.extent[1]
        has_spans |= result.notes != [NOTHING_TO_CHANGE]
        for note in result.notes:
            if note != NOTHING_TO_CHANGE:
                print_message(f"{block.location}: {note}")
    if not has_spans:
        print_message(NOTHING_TO_CHANGE)
    with write_atomically(output) as path:
        path.write_bytes(document.encode("".join([*pieces, source[position:]])))


def _write_review_page(reframer: Reframer, source: DecodedText | str, output: Path) -> None:
    if isinstance(source, str):
        name, has_bom, blocks = "text.txt", False, list(_prepare_records(source, None))
    else:
        name, has_bom, blocks = source.file.name, source.has_bom, _prepare_blocks(source)
    suggestions, notes = [], list(reframer.notes)
    for block, result in _reframe_blocks(reframer, blocks, output):
        suggestions += [suggestion.shift_offsets(block.extent[0]) for suggestion in result.suggestions]
        notes += [note for note in result.notes if note != NOTHING_TO_CHANGE]
    page = render_review_page(name, blocks[0].document.prose.source, suggestions, notes, has_bom)
    with write_atomically(output) as path:
        path.write_text(page, encoding="utf-8", newline="")


def _reframe_blocks(
    reframer: Reframer, blocks: Sequence[PreparedText], output: Path
) -> Iterator[tuple[PreparedText, Reframed]]:
    for block in blocks:
        reframer.check_limits(block)
    results = track_unless_on_terminal(reframer.reframe_prepared_texts(blocks), len(blocks), output)
    return zip(blocks, results, strict=True)


def _prepare_records(source: str | Path, document: DecodedText | None) -> Iterator[PreparedText]:
    """One record for a text, or for each block of a Markdown file, line of a text file or row of a table.

    `document` is `_read_document(source)`. The commands iterate twice, to validate all records before a model
    loads without holding them in memory.
    """
    if isinstance(source, str):
        yield prepare_text(source, "1", "the command line")
    elif document and _get_syntax(document) == "markdown":
        yield from _prepare_blocks(document)
    else:
        for number, row in enumerate(read_text_rows(source), start=1):
            yield prepare_text(row.cells["text"], row["id"] or str(number), row.location)


def _prepare_blocks(document: DecodedText) -> list[PreparedText]:
    return list(prepare_document(document.text, str(document.file), _get_syntax(document)))


def _get_syntax(document: DecodedText) -> Syntax:
    return "markdown" if document.file.suffix.lower() in MARKDOWN_SUFFIXES else "text"


def _read_document(source: str | Path) -> DecodedText | None:
    """The text file of `source`, or None for a string, a table, or lines in the models' format."""
    if isinstance(source, str):
        return None
    first_row = next(read_text_rows(source))
    file = find_file(source, "*.txt", *TABLE_PATTERNS)
    return None if is_table(file) or HEAD.match(first_row["text"]) else decode_file(file)
