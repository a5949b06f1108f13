"""Print to the standard streams, and escape the characters that a terminal would interpret."""

import os
import re
import sys
from collections.abc import Iterable

from argframe.errors import MESSAGE_PREFIX
from argframe.io import NO_SPACE_ERRORS, report_write_errors

# Control characters except tab and line feed, and the bidirectional formatting characters.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape_control_characters(text: str) -> str:
    return CONTROL_CHARACTERS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        with report_write_errors("standard output", NO_SPACE_ERRORS):
            print(line, flush=True)


def flush_or_discard_stdout() -> None:
    """If the flush fails, discard the buffer, so that the flush at exit prints no second error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_message(message: str) -> None:
    print(f"{MESSAGE_PREFIX}{escape_control_characters(message)}", file=sys.stderr)
