"""Chat completions from one OpenAI-compatible server, with errors that never contain the API key."""

import os
import re
import textwrap
from typing import Any
from urllib.parse import urlsplit

import openai
from pydantic import BaseModel, Field, ValidationError

from argframe.errors import InputError

API_KEY_VARIABLE = "OPENAI_API_KEY"
# Visible ASCII without quotes and backslashes, whose escaped forms would evade redaction.
API_KEY_PATTERN = re.compile(r"""((?!["'\\])[!-~])*""")
# A shorter key, such as "none" for a server that checks none, also occurs in ordinary replies.
MIN_SECRET_LENGTH = 8
REDACTED = "[redacted]"
TIMEOUT = openai.Timeout(300, connect=10)
MAX_RETRIES = 4
MAX_CAUSE_LENGTH = 400
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


class TokenScore(BaseModel):
    token: str
    logprob: float


class GeneratedToken(TokenScore):
    top_logprobs: list[TokenScore] = []


class _LogProbabilities(BaseModel):
    content: list[GeneratedToken] | None = None


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class Choice(BaseModel):
    """The fields that are used. The client's own types are not validated."""

    message: _Message
    finish_reason: str | None = None
    logprobs: _LogProbabilities | None = None


class _Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)


class ChatClient:
    def __init__(self, base_url: str) -> None:
        host = _parse_host(base_url)
        self.base_url = base_url.rstrip("/")
        self._api_key = os.environ.get(API_KEY_VARIABLE, "").strip()
        if not API_KEY_PATTERN.fullmatch(self._api_key):
            raise InputError(
                f"{API_KEY_VARIABLE} contains whitespace, a quote, a backslash or a non-ASCII character. "
                "Set it to the key alone."
            )
        self._client = openai.OpenAI(
            base_url=self.base_url,
            api_key=self._api_key or "unused",  # The client requires one, even if the header is omitted.
            timeout=TIMEOUT,
            max_retries=MAX_RETRIES,
            # A redirect, or a proxy for a local server, would send the text to another host.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=host not in LOOPBACK_HOSTS
            ),
        )

    def request_completion(self, body: dict[str, Any]) -> Choice:
        headers = {} if self._api_key else {"Authorization": openai.omit}
        try:
            response = self._client.chat.completions.with_raw_response.create(**body, extra_headers=headers)
            choice = _Completion.model_validate_json(response.content).choices[0]
        except openai.APIStatusError as error:
            cause = f"HTTP {error.status_code}: {error.body or error.response.reason_phrase}"
        except openai.APIError as error:
            cause = f"{error.message} {error.__cause__ or ''}"
        except ValidationError:
            cause = f"the response is not a chat completion: {response.text}"
        else:
            if choice.message.content and len(self._api_key) >= MIN_SECRET_LENGTH:
                choice.message.content = self._redact_key(choice.message.content)
            return choice
        # Raised outside the handlers, so that the original exception is not its context.
        cause = textwrap.shorten(self._redact_key(cause), MAX_CAUSE_LENGTH)
        raise InputError(f"The request to {self.base_url} for the model {body['model']} failed: {cause}")

    def _redact_key(self, text: str) -> str:
        return text.replace(self._api_key, REDACTED) if self._api_key else text


def _parse_host(base_url: str) -> str:
    if re.search("[@?#]", base_url):
        # The message omits the URL, which may contain a secret.
        raise InputError(
            "The base URL contains credentials, a query or a fragment. "
            f"Remove them, and set {API_KEY_VARIABLE} if the server needs a key."
        )
    try:
        url = urlsplit(base_url)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and base_url.isprintable():
            return url.hostname
    except ValueError:
        pass
    raise InputError(f"The base URL {base_url!r} is invalid. Give one such as http://localhost:8000/v1.")
