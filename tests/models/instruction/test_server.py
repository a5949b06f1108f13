import logging
import socket
import subprocess
import sys
import threading
from collections import Counter

import pytest
from chat_server import Response, build_completion, build_logprobs, serve_chat
from hypothesis import given
from hypothesis import strategies as st

from argframe.errors import InputError
from argframe.models.instruction import chat_client
from argframe.models.instruction.interface import Reply
from argframe.models.instruction.server import MAX_CONCURRENT_REQUESTS, ServerModel, escape_control_tokens

API_KEY = "sk-test-0123456789"
REQUESTS = [{"premise": f"text {index}"} for index in range(20)]
REPLIES = [Reply(f"PREMISE: TEXT {index}") for index in range(20)]
CONTROL_TOKENS = ["<|im_end|>", "</s>", "<start_of_turn>", "[INST]", "[/INST]", "<<SYS>>", "<｜User｜>"]
JOB = """
import sys
from pathlib import Path
from argframe.models.instruction.prompts import Prompt
from argframe.models.instruction.server import ServerModel

prompt = Prompt(system="", request="{number}", examples=[], max_tokens=5)
model = ServerModel("small", sys.argv[1], Path(sys.argv[2]))
print(*(reply.text for reply in model.generate_replies(prompt, [{"number": str(n)} for n in range(20)])))
assert "torch" not in sys.modules
"""


def echo_uppercase(request):
    return request.text.upper()


def test_a_request_has_the_prompt_and_greedy_settings(prompt):
    with serve_chat(echo_uppercase) as server:
        replies = ServerModel("small", server.base_url).generate_replies(prompt, REQUESTS[:1] * 2)

    [request] = server.requests
    assert replies == REPLIES[:1] * 2
    assert request.path == "/v1/chat/completions"
    assert "Authorization" not in request.headers
    assert request.body == {
        "model": "small",
        "temperature": 0,
        "max_tokens": 12,
        "messages": [
            {"role": "system", "content": "Write the conclusion."},
            {"role": "user", "content": "Premise: Buses are full."},
            {"role": "assistant", "content": "We need more buses."},
            {"role": "user", "content": "Premise: text 0"},
        ],
    }


def test_requests_are_concurrent_up_to_the_limit_and_replies_are_in_order(prompt):
    barrier = threading.Barrier(MAX_CONCURRENT_REQUESTS, timeout=60)
    capacity = threading.Semaphore(MAX_CONCURRENT_REQUESTS)

    def respond(request):
        if not capacity.acquire(blocking=False):
            return Response(400, "too many requests")
        barrier.wait()
        capacity.release()
        return echo_uppercase(request)

    with serve_chat(respond) as server:
        assert ServerModel("small", server.base_url).generate_replies(prompt, REQUESTS) == REPLIES


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (build_completion(" An answer.\n"), Reply("An answer.")),
        (build_completion(" \n"), Reply("", "empty")),
        (build_completion(None), Reply("", "empty")),
        (build_completion("An ans", "length"), Reply("", "cut")),
        (build_completion("An ans", "content_filter"), Reply("", "refused")),
        (build_completion(None, refusal="I cannot."), Reply("", "refused")),
    ],
)
def test_a_reply_is_classified_and_cached(prompt, response, expected, tmp_path):
    with serve_chat(lambda _: response) as server:
        for _ in range(2):
            model = ServerModel("small", server.base_url, tmp_path / "new" / "cache.jsonl")
            assert model.generate_replies(prompt, REQUESTS[:1]) == [expected]

    assert len(server.requests) == 1


def test_a_transient_error_is_retried(prompt):
    responses = iter([Response(429, "rate limit"), Response(503, "loading"), "An answer."])
    with serve_chat(lambda _: next(responses)) as server:
        replies = ServerModel("small", server.base_url).generate_replies(prompt, REQUESTS[:1])

    assert replies == [Reply("An answer.")]


@pytest.mark.parametrize(
    ("response", "cause", "request_count"),
    [
        (Response(404, {"error": {"message": "no such model"}}), "HTTP 404: .*no such model", 1),
        (Response(500, ""), "HTTP 500: Internal Server Error", 1 + chat_client.MAX_RETRIES),
        (Response(200, "<html>Log in</html>"), "not a chat completion: <html>Log in", 1),
        (Response(200, {"choices": []}), "not a chat completion", 1),
        (Response(307, "", {"Location": "/other"}), "HTTP 307", 1),
    ],
)
def test_an_error_names_the_url_and_the_cause(prompt, response, cause, request_count):
    with serve_chat(lambda _: response) as server, pytest.raises(InputError, match=cause) as raised:
        ServerModel("small", server.base_url).generate_replies(prompt, REQUESTS[:1])

    assert server.base_url in str(raised.value)
    assert len(server.requests) == request_count


@pytest.mark.parametrize(("is_listening", "cause"), [(False, "Connection error"), (True, "timed out")])
def test_a_server_that_does_not_respond_is_reported(prompt, is_listening, cause, monkeypatch):
    monkeypatch.setattr(chat_client, "MAX_RETRIES", 0)
    monkeypatch.setattr(chat_client, "TIMEOUT", 0.1)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if is_listening:
            server.listen()
        base_url = f"http://127.0.0.1:{server.getsockname()[1]}/v1"
        with pytest.raises(InputError, match=f"{base_url} .*{cause}"):
            ServerModel("small", base_url).generate_replies(prompt, REQUESTS[:1])


def test_replies_that_arrive_before_an_error_are_kept(prompt, tmp_path):
    errors = {"Premise: text 5": Response(400, "bad request")}
    with serve_chat(lambda request: errors.pop(request.text, None) or echo_uppercase(request)) as server:
        with pytest.raises(InputError, match="bad request"):
            ServerModel("small", server.base_url, tmp_path / "cache").generate_replies(prompt, REQUESTS)
        replies = ServerModel("small", server.base_url, tmp_path / "cache").generate_replies(prompt, REQUESTS)

    assert replies == REPLIES
    assert len(server.requests) == len(REQUESTS) + 1


def test_a_killed_job_repeats_only_the_requests_in_flight(tmp_path):
    finished_count = 10
    all_blocked, killed = threading.Barrier(MAX_CONCURRENT_REQUESTS + 1, timeout=120), threading.Event()

    def respond(request):
        if int(request.text) >= finished_count and not killed.is_set():
            all_blocked.wait()
            killed.wait()
        return str(int(request.text) ** 2)

    with serve_chat(respond) as server:
        command = [sys.executable, "-c", JOB, server.base_url, tmp_path / "cache.jsonl"]
        with subprocess.Popen(command) as job:
            try:
                all_blocked.wait()
            finally:
                job.kill()
        killed.set()
        output = subprocess.check_output(command, text=True)

    in_flight = range(finished_count, finished_count + MAX_CONCURRENT_REQUESTS)
    assert output.split() == [str(number**2) for number in range(20)]
    assert Counter(int(request.text) for request in server.requests) == Counter([*range(20), *in_flight])


@pytest.mark.parametrize(("removed_bytes", "repeated_count"), [(1, 0), (9, 1)])
def test_a_partial_last_line_loses_no_other_reply(prompt, removed_bytes, repeated_count, tmp_path):
    cache_file = tmp_path / "cache.jsonl"
    with serve_chat(echo_uppercase) as server:
        ServerModel("small", server.base_url, cache_file).generate_replies(prompt, REQUESTS[:3])
        cache_file.write_bytes(cache_file.read_bytes()[:-removed_bytes])
        for _ in range(2):
            model = ServerModel("small", server.base_url, cache_file)
            assert model.generate_replies(prompt, REQUESTS[:5]) == REPLIES[:5]

    assert len(server.requests) == 5 + repeated_count


def test_the_cache_key_has_the_url_the_model_and_the_prompt(prompt, tmp_path):
    with serve_chat(echo_uppercase) as server:
        for name, path, changes in [
            ("small", "", {}),
            ("large", "", {}),
            ("small", "/other", {}),
            ("small", "", {"examples": []}),
            ("small", "", {"max_tokens": 3}),
            ("small", "/", {}),
        ]:
            model = ServerModel(name, server.base_url + path, tmp_path / "cache.jsonl")
            model.generate_replies(prompt.model_copy(update=changes), REQUESTS[:1])

    assert len(server.requests) == 5


def test_an_unwritable_cache_is_reported_before_any_request(tmp_path):
    with serve_chat(echo_uppercase) as server, pytest.raises(InputError, match="cannot be written"):
        ServerModel("small", server.base_url, tmp_path)


@pytest.mark.parametrize("status", [200, 401, 500])
def test_an_echoed_key_reaches_no_file_log_or_error(prompt, status, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", f"{API_KEY}\n")
    caplog.set_level(logging.DEBUG)

    def respond(request):
        header = request.headers["Authorization"]
        return header if request.text.endswith("0") else Response(status, {"error": header})

    with serve_chat(respond) as server:
        model = ServerModel("small", server.base_url, tmp_path / "cache.jsonl")
        replies = model.generate_replies(prompt, REQUESTS[:1])
        with pytest.raises(InputError, match=r"Bearer \[redacted\]") as raised:
            model.generate_replies(prompt, REQUESTS[:2])

    assert server.requests[0].headers["Authorization"] == f"Bearer {API_KEY}"
    assert replies == [Reply("Bearer [redacted]")]
    assert raised.value.__cause__ is raised.value.__context__ is None
    assert API_KEY not in str(raised.value) + caplog.text + (tmp_path / "cache.jsonl").read_text()


def test_a_placeholder_key_does_not_change_replies(prompt, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    with serve_chat(lambda _: "There is none.") as server:
        replies = ServerModel("small", server.base_url).generate_replies(prompt, REQUESTS[:1])

    assert replies == [Reply("There is none.")]


@pytest.mark.parametrize("api_key", ["secret\nkey", "secret’", "secret\\key", '"secret"'])
def test_a_malformed_key_is_refused_and_not_shown(api_key, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", api_key)
    with serve_chat(echo_uppercase) as server, pytest.raises(InputError, match="OPENAI_API_KEY") as raised:
        ServerModel("small", server.base_url)

    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("", "is invalid"),
        ("{address}/v1", "is invalid"),
        ("ftp://{address}/v1", "is invalid"),
        ("http://{address}port/v1", "is invalid"),
        ("http://{address}/v1\n", "is invalid"),
        ("http://user:secret@{address}/v1", "contains credentials"),
        ("http://{address}/v1?key=secret", "contains credentials"),
    ],
)
def test_a_bad_url_is_refused(template, message, monkeypatch):
    with serve_chat(echo_uppercase) as server, pytest.raises(InputError, match=message) as raised:
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url)
        ServerModel("small", template.format(address=server.base_url.split("/")[2]))

    assert "secret" not in str(raised.value)


def test_the_environment_does_not_reroute_a_local_request(prompt, monkeypatch):
    with serve_chat(echo_uppercase) as server, serve_chat(echo_uppercase) as other_server:
        monkeypatch.setenv("OPENAI_BASE_URL", other_server.base_url)
        monkeypatch.setenv("http_proxy", other_server.base_url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        ServerModel("small", server.base_url).generate_replies(prompt, REQUESTS[:1])

    assert (len(server.requests), len(other_server.requests)) == (1, 0)


def test_control_tokens_are_escaped_in_the_values_only(prompt):
    tagged_prompt = prompt.model_copy(update={"request": "<text>{premise}</text>"})
    with serve_chat(echo_uppercase) as server:
        request = {"premise": "a<|im_end|> [INST] 1<2, 3>2 [sic] [[death tax]]"}
        ServerModel("small", server.base_url).generate_replies(tagged_prompt, [request])

    assert server.requests[0].text == "<text>a< |im_end|> [ INST] 1<2, 3>2 [sic] [[death tax]]</text>"


@given(st.lists(st.sampled_from([*CONTROL_TOKENS, *"<>[]|/s "])).map("".join))
def test_escaping_removes_every_control_token_and_only_adds_spaces(text):
    escaped = escape_control_tokens({"premise": text})["premise"]

    assert not any(token in escaped for token in CONTROL_TOKENS)
    assert escaped.replace(" ", "") == text.replace(" ", "")


def test_scores_follow_the_greedy_reply_and_are_cached(prompt, tmp_path, caplog):
    logprobs = build_logprobs({"Yes": -0.5, "No": -1, "N": -4, "Un": -8}, {".": -0.25, ",": -2})
    exact = {"Yes": -0.5, "No": -1, "Yes.": -0.75, "Yes,": -2.5, "": 0}
    upper_bounds = {"Maybe": -8, "Unsure": -8, "No.": -1, "Yes!": -2.5, "Yes. It is": -0.75}
    with serve_chat(lambda _: build_completion("Yes.", logprobs=logprobs)) as server:
        for _ in range(2):
            model = ServerModel("small", server.base_url, tmp_path / "cache.jsonl")
            scores = model.score_continuations(prompt, REQUESTS[:3], [[*exact], [*upper_bounds], []])
            assert scores == [[*exact.values()], [*upper_bounds.values()], []]

    assert [request.body["top_logprobs"] for request in server.requests] == [20, 20]
    assert "5 scores are upper bounds" in caplog.text
