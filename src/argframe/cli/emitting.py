"""Send a command's results to a file, a terminal or a pipe, with their notes and progress."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from argframe.apply import Concluded, Detected, Judged, Reframed
from argframe.cli.output_files import write_output
from argframe.cli.screen import print_lines, print_message
from argframe.progress import track_progress


def emit_records[R: BaseModel](
    records: Iterable[R],
    output: Path | None,
    format_for_terminal: Callable[[Iterable[R]], Iterable[str]],
    excluded_fields: set[str] | None = None,
) -> None:
    fields = (record.model_dump(mode="json", exclude=excluded_fields) for record in records)
    if output:
        write_output(output, fields)
    else:
        print_lines(format_for_terminal(records) if sys.stdout.isatty() else map(json.dumps, fields))


def track_unless_on_terminal[T](items: Iterable[T], count: int, output: Path | None) -> Iterable[T]:
    """Results that are printed to a terminal show the progress themselves."""
    is_shown = count > 1 and (output or not sys.stdout.isatty())
    return track_progress(items, "texts", count) if is_shown else items


def report_notes[Result: Concluded | Detected | Judged | Reframed](
    results: Iterable[Result], output: Path | None
) -> Iterator[Result]:
    """Pass `results` through, and print their notes to stderr unless the terminal view shows them."""
    for number, result in enumerate(results, start=1):
        for note in result.notes if output or not sys.stdout.isatty() else ():
            print_message(f"record {number}: {note}")
        yield result


@contextmanager
def keep_replies_until_done(output: Path | None) -> Iterator[Path | None]:
    """Yield a hidden directory beside `output` for a server's replies. Only a failure leaves it behind."""
    directory = output and output.with_name(f".{output.name}.replies")
    yield directory
    if directory and directory.is_dir():
        shutil.rmtree(directory)
