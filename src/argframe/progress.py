"""Progress of long steps: a bar on a terminal, and plain lines in the log."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator

from tqdm import tqdm

LOG_INTERVAL_SECONDS = 30

logger = logging.getLogger(__name__)


def track_progress[T](items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    # A job redirects sys.stderr to its log, so the bar uses sys.__stderr__, and only if that is a terminal.
    bar = tqdm(items, desc=description, total=total, file=sys.__stderr__, disable=None, leave=False)
    total_suffix = f" of {bar.total}" if bar.total else ""
    start_time = last_log_time = time.monotonic()
    item_count = 0
    for item in bar:
        yield item
        item_count += 1
        if time.monotonic() - last_log_time >= LOG_INTERVAL_SECONDS:
            last_log_time = time.monotonic()
            logger.info(
                "%s: %d%s after %.0f s", description, item_count, total_suffix, last_log_time - start_time
            )
    logger.info("%s: finished %d in %.0f s", description, item_count, time.monotonic() - start_time)
