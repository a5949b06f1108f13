"""Write the cause of a job's failure to its log, and read it back for the terminal."""

import os
import sys
import tempfile
import textwrap
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from argframe.errors import BAD_INPUT, MESSAGE_PREFIX, InputError

CAUSE_PREFIX = "argframe failed: "
"""The prefix of the log line that summarises any exception other than InputError."""
MAX_EXCEPTION_CHARACTERS = 400
WRITE_PROBE_BYTES = 2**20


@dataclass(frozen=True)
class Failure:
    message: str
    is_input_error: bool = False


def log_failure(error: Exception) -> int:
    """Print `error` to stderr, ending with one line that `read_failures` finds. Return the exit status."""
    # A progress bar may have left the line unfinished.
    if isinstance(error, InputError):
        print(f"\n{MESSAGE_PREFIX}{' '.join(str(error).splitlines())}", file=sys.stderr)
        return BAD_INPUT
    traceback.print_exception(error)
    print(f"{CAUSE_PREFIX}{describe_exception(error)}", file=sys.stderr)
    return 1


def describe_exception(error: BaseException) -> str:
    """Format `error` and its causes as one line: torch reports a full disk only in a cause."""
    exception: traceback.TracebackException | None = traceback.TracebackException.from_exception(error)
    descriptions = []
    while exception:
        description = " ".join(exception.format_exception_only())
        descriptions.append(textwrap.shorten(description, MAX_EXCEPTION_CHARACTERS))
        exception = exception.__cause__ or (None if exception.__suppress_context__ else exception.__context__)
    return ", caused by ".join(dict.fromkeys(descriptions))


def read_failures(logs: Iterable[Path], since: float) -> list[Failure]:
    """Return the distinct failures in `logs`. A log modified before `since` is from an earlier run."""
    return list(dict.fromkeys(failure for log in logs for failure in _read_log(log, since)))


def _read_log(log: Path, since: float) -> list[Failure]:
    is_current = log.exists() and log.stat().st_mtime >= since
    lines = log.read_text("utf-8", errors="replace").splitlines() if is_current else []
    if messages := _select_lines(lines, MESSAGE_PREFIX):
        return [Failure(message, is_input_error=True) for message in messages]
    causes = _select_lines(lines, CAUSE_PREFIX) or [_diagnose_missing_cause(log)]
    return [Failure(f"The job of {log} failed: {cause}") for cause in causes]


def _select_lines(lines: Iterable[str], prefix: str) -> list[str]:
    return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]


def _diagnose_missing_cause(log: Path) -> str:
    """Test whether the log directory is writable. Unlike the free byte count, this detects a full quota."""
    try:
        with tempfile.TemporaryFile(dir=next(filter(Path.exists, log.parents))) as probe:
            probe.write(os.urandom(WRITE_PROBE_BYTES))
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        return f"its log cannot be written: {error.strerror}."
    return (
        "it logged no cause. Unless its error above names one, it was killed (time limit, lack of memory), "
        "or the disk was full at the time."
    )
