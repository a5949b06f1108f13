"""Sources, from a server on loopback."""

import io
import zipfile
from types import SimpleNamespace

import pytest
from loopback import serve_http

from argframe.errors import InputError
from argframe.provenance.origins import Source, SourceFile
from argframe.workflow.downloads import download_file
from argframe.workflow.fetching import fetch_source

TABLE = b"word,emotion\nwar,fear\n"
HTML = {"Content-Type": "text/html; charset=utf-8"}


def build_archive():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("table.csv", TABLE)
    return buffer.getvalue()


@pytest.fixture
def server(monkeypatch, tmp_path):
    """`fetch_file` serves its responses in order, and repeats the last one."""
    state = SimpleNamespace(user_agents=[], delays=[])
    monkeypatch.setattr(download_file.retry, "sleep", state.delays.append)

    def fetch_file(file, *responses, mirror=None):
        def handle_request(request):
            state.user_agents.append(request.headers["User-Agent"])
            return responses[min(len(state.user_agents), len(responses)) - 1]

        with serve_http(handle_request) as url:
            files = {file: SourceFile(url=f"{url}/{file}")}
            source = Source(credit="nobody", licence="MIT", redistribute=True, files=files)
            fetch_source("words", source, {}, mirror, tmp_path / "output")
        return (tmp_path / "output" / file).read_bytes()

    state.fetch_file = fetch_file
    return state


def test_a_download_sends_the_argframe_user_agent(server):
    server.fetch_file("words.csv", (200, {}, TABLE))

    assert [agent.partition("/")[0] for agent in server.user_agents] == ["argframe"]


def test_transient_failures_are_retried_with_backoff(server):
    truncated = (200, {"Content-Length": 900}, TABLE * 2)

    assert (
        server.fetch_file("words.csv", (503, {}, b""), (429, {}, b""), truncated, (200, {}, TABLE)) == TABLE
    )
    assert server.delays == [2, 4, 8]


@pytest.mark.parametrize(("status", "request_count"), [(502, 6), (404, 1)])
def test_a_persistent_failure_reports_its_http_status(server, status, request_count):
    with pytest.raises(InputError, match=f"words.csv of the source words .*HTTP Error {status}"):
        server.fetch_file("words.csv", (status, {}, b""))
    assert len(server.user_agents) == request_count


@pytest.mark.parametrize("file", ["words.csv", "words.zip"])
@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (HTML, b"Please sign in\nto continue"),
        ({"Content-Type": "text/csv"}, b"\xef\xbb\xbf\n <!DOCTYPE html>\n<title>Maintenance</title>"),
        ({}, b'<?xml version="1.0"?>\n<Error>AccessDenied</Error>'),
        ({}, b'{\n"message": "quota exceeded"\n}'),
        ({}, b"Rate limit exceeded\n"),
        ({}, b""),
    ],
    ids=["HTML by type", "HTML by content", "XML", "JSON", "plain text", "empty"],
)
def test_an_error_page_with_status_200_is_rejected(server, file, headers, body):
    with pytest.raises(InputError, match=rf"{file} of the source words .*expected a \.{file[-3:]} file"):
        server.fetch_file(file, (200, headers, body))


def test_an_error_page_in_the_mirror_is_rejected(server, tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/words.zip").write_text("<html>403 Forbidden</html>")

    with pytest.raises(InputError, match="starts with '<html>403 Forbidden"):
        server.fetch_file("words.zip", mirror=tmp_path)


@pytest.mark.parametrize(
    ("file", "body"),
    [("words.csv", TABLE), ("words.json", b'{"war": "fear"}'), ("words.zip", build_archive())],
    ids=["CSV", "JSON", "zip"],
)
def test_a_data_file_without_a_checksum_is_accepted(server, file, body):
    assert server.fetch_file(file, (200, {}, body)) == body
