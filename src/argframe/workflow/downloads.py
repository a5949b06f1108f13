"""Download a file over HTTP with retries, and detect error pages."""

import logging
import shutil
import ssl
import zipfile
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from tenacity import before_sleep_log, retry, retry_if_exception, stop_after_attempt, wait_exponential

from argframe.version import __version__

USER_AGENT = f"argframe/{__version__}"
TIMEOUT_SECONDS = 60
MAX_ATTEMPTS = 6

logger = logging.getLogger(__name__)


class ContentError(Exception):
    """A file's content is not of the format that its name states."""


def _is_transient(error: BaseException) -> bool:
    if isinstance(error, HTTPError):
        return error.code >= 500 or error.code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return isinstance(error, URLError | HTTPException | ConnectionError | TimeoutError | ssl.SSLError)


# The backoff delays of 2 to 32 seconds add up to more than a one-minute rate limit window.
@retry(
    retry=retry_if_exception(_is_transient),
    wait=wait_exponential(multiplier=2),
    stop=stop_after_attempt(MAX_ATTEMPTS),
    before_sleep=before_sleep_log(logger, logging.WARNING),
    reraise=True,
)
def download_file(url: str, target: Path) -> str:
    """Write the body of `url` to `target`, and return its content type."""
    request = Request(url, headers={"User-Agent": USER_AGENT})
    with urlopen(request, timeout=TIMEOUT_SECONDS) as response, target.open("wb") as file:
        shutil.copyfileobj(response, file)
        # If the connection closes early, urllib raises no error, and `length` is the missing byte count.
        if response.length:
            raise HTTPException(f"the download ended {response.length} bytes early")
        return str(response.headers.get_content_type())


def check_content(file: Path, content_type: str | None) -> None:
    """Validate a file that has no checksum: servers and proxies send error pages with status 200."""
    with file.open(encoding="utf-8-sig", errors="replace") as content:
        head = content.read(4096).strip()
    if file.suffix == ".zip":
        is_valid = zipfile.is_zipfile(file)
    else:
        is_markup = content_type == "text/html" or head.startswith("<")
        is_json = file.suffix in (".json", ".jsonl")
        # A data file has several lines; a plain-text error has one.
        is_valid = not is_markup and head.startswith(("{", "[")) == is_json and (is_json or "\n" in head)
    if not is_valid:
        raise ContentError(f"expected a {file.suffix} file, but its content starts with {head[:60]!r}")
