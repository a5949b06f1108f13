"""An append-only file of a server's results, so that a restarted job repeats no finished request."""

import hashlib
import json
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from argframe.io import report_write_errors


def compute_cache_key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class ResultCache:
    """JSON Lines with `key` and `result`, or only in memory if `path` is None. It is thread-safe."""

    def __init__(self, path: Path | None) -> None:
        self.results: dict[str, Any] = {}
        self._path = path
        self._lock = threading.Lock()
        if path is None:
            return
        # Opening it for writing reports an unwritable file before the first request.
        with report_write_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a+b") as file:
                file.seek(0)
                for line in file:
                    # A killed process may leave a partial line. Its request is sent again.
                    with suppress(ValueError, LookupError, TypeError):
                        record = json.loads(line)
                        self.results[record["key"]] = record["result"]
                    if not line.endswith(b"\n"):
                        file.write(b"\n")

    def add_result(self, key: str, result: object) -> None:
        """Return once `result` is on disk."""
        self.results[key] = result
        if self._path is not None:
            with self._lock, report_write_errors(self._path), self._path.open("a", encoding="ascii") as file:
                file.write(json.dumps({"key": key, "result": result}) + "\n")
                file.flush()
                os.fsync(file.fileno())
