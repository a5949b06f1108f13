"""`ServerModel` against `transformers serve` on loopback."""

import os
import re
import subprocess
import sys

import pytest

from argframe.errors import InputError
from argframe.models.instruction.local import LocalModel
from argframe.models.instruction.server import ServerModel

REQUESTS = [{"premise": f"The rent rose {count} times." * count} for count in range(8)]


def read_base_url(log_lines):
    lines = []
    for line in log_lines:
        if match := re.search(r"running on (http://127\.0\.0\.1:\d+)", line):
            return f"{match[1]}/v1"
        lines.append(line)
    pytest.fail(f"The server exited:\n{''.join(lines)}")


@pytest.fixture(scope="module")
def base_url(chat_model):
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", chat_model]
    options = ["--host", "127.0.0.1", "--port", "0", "--device", "cpu"]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with subprocess.Popen(command + options, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield read_base_url(process.stderr)
        finally:
            process.kill()


def test_both_back_ends_give_the_same_replies(chat_model, base_url, prompt):
    expected = LocalModel(chat_model, "fp32").generate_replies(prompt, REQUESTS)

    assert ServerModel(str(chat_model), base_url).generate_replies(prompt, REQUESTS) == expected
    assert {reply.failure for reply in expected} >= {None, "cut"}


def test_scoring_without_log_probabilities_is_an_error(chat_model, base_url, prompt):
    with pytest.raises(InputError, match=f"{base_url} returned no log-probabilities"):
        ServerModel(str(chat_model), base_url).score_continuations(prompt, REQUESTS[:1], [["Yes", "No"]])


def test_a_request_that_exceeds_the_context_is_an_error(chat_model, base_url, prompt):
    with pytest.raises(InputError, match=r"HTTP 400: .*4096"):
        ServerModel(str(chat_model), base_url).generate_replies(prompt, [{"premise": "rent " * 5000}])
