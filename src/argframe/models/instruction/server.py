"""An instruction model on an OpenAI-compatible server, such as vLLM, llama.cpp or Ollama."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from argframe.errors import InputError
from argframe.models.instruction.chat_client import ChatClient, Choice, GeneratedToken
from argframe.models.instruction.interface import Reply, build_reply
from argframe.models.instruction.prompts import Prompt, Request
from argframe.models.instruction.result_cache import ResultCache, compute_cache_key
from argframe.progress import track_progress

MAX_CONCURRENT_REQUESTS = 4
TOP_TOKEN_COUNT = 20
"""The largest `top_logprobs` that the API allows."""
CONTROL_TOKEN_START = re.compile(r"<(?=[^\s<>]+>)|\[(?=/?[A-Z_]+\])")

logger = logging.getLogger(__name__)


class ContinuationScore(NamedTuple):
    log_probability: float
    is_exact: bool
    """Otherwise `log_probability` is an upper bound."""


class ServerModel:
    def __init__(self, name: str, base_url: str, cache_file: Path | None = None) -> None:
        """Each result is appended to `cache_file` as it arrives, and is not requested again."""
        self._name = name
        self._client = ChatClient(base_url)
        self._cache = ResultCache(cache_file)

    def generate_replies(self, prompt: Prompt, requests: Sequence[Request]) -> list[Reply]:
        bodies = [self._build_body(prompt, request) for request in requests]
        tasks = [(self._compute_key(body), partial(self._request_reply, body)) for body in bodies]
        return [Reply(*result) for result in self._run_tasks(tasks)]

    def score_continuations(
        self, prompt: Prompt, requests: Sequence[Request], continuations: Sequence[Sequence[str]]
    ) -> list[list[float]]:
        """The API scores only tokens that the server proposes, so see `score_continuation` for the limits."""
        tasks = []
        for request, texts in zip(requests, continuations, strict=True):
            body = self._build_body(prompt, request) | {"logprobs": True, "top_logprobs": TOP_TOKEN_COUNT}
            tasks.append((self._compute_key(body, list(texts)), partial(self._request_scores, body, texts)))
        rows = [[ContinuationScore(*score) for score in row] for row in self._run_tasks(tasks)]
        if bound_count := sum(not score.is_exact for row in rows for score in row):
            logger.warning(
                "%d scores are upper bounds, as %s did not propose their tokens.", bound_count, self._name
            )
        return [[score.log_probability for score in row] for row in rows]

    def _build_body(self, prompt: Prompt, request: Request) -> dict[str, Any]:
        messages = prompt.build_messages(escape_control_tokens(request))
        return {"model": self._name, "messages": messages, "temperature": 0, "max_tokens": prompt.max_tokens}

    def _compute_key(self, *parts: object) -> str:
        return compute_cache_key(self._client.base_url, *parts)

    def _run_tasks(self, tasks: Sequence[tuple[str, Callable[[], object]]]) -> list[Any]:
        """Return the result for each cache key, and call the function of each distinct key that has none."""

        def run_task(key: str, request_result: Callable[[], object]) -> None:
            self._cache.add_result(key, request_result())

        missing = {key: function for key, function in tasks if key not in self._cache.results}
        pool = ThreadPoolExecutor(MAX_CONCURRENT_REQUESTS)
        try:
            futures = [pool.submit(run_task, *task) for task in missing.items()]
            for future in track_progress(as_completed(futures), "Requests", len(futures)):
                future.result()
        finally:
            # After an error, the requests in flight still finish, and are cached.
            pool.shutdown(cancel_futures=True)
        return [self._cache.results[key] for key, _ in tasks]

    def _request_reply(self, body: dict[str, Any]) -> Reply:
        return _classify_choice(self._client.request_completion(body))

    def _request_scores(self, body: dict[str, Any], texts: Sequence[str]) -> list[ContinuationScore]:
        if not any(texts):
            return [ContinuationScore(0.0, True) for _ in texts]
        # A token has at least one byte.
        max_tokens = min(body["max_tokens"], max(len(text.encode()) for text in texts))
        choice = self._client.request_completion(body | {"max_tokens": max_tokens})
        tokens = choice.logprobs.content if choice.logprobs else None
        if not tokens or not tokens[0].top_logprobs:
            raise InputError(
                f"{self._client.base_url} returned no log-probabilities for the model {self._name}, and "
                "scoring needs them. Use a server that supports `top_logprobs`, or omit the base URL."
            )
        return [score_continuation(text, tokens) for text in texts]


def escape_control_tokens(request: Request) -> Mapping[str, str]:
    """Insert a space after the opening bracket of anything like `<|im_end|>`, `</s>` or `[INST]`.

    A server would parse these as control tokens, and its tokenizer is unknown, so they are found by shape.
    """
    return {field: CONTROL_TOKEN_START.sub(r"\g<0> ", value) for field, value in request.items()}


def score_continuation(text: str, reply_tokens: Sequence[GeneratedToken]) -> ContinuationScore:
    """Sum the log-probabilities of `text` along the greedy reply, with the longest match at each position.

    The sum is exact if `text` follows the reply up to its last token, and that token is listed. Otherwise it
    ends where `text` leaves the reply, and an unlisted token counts as the least probable listed one.
    """
    total = 0.0
    for generated in reply_tokens:
        if not text:
            break
        listed = [generated, *generated.top_logprobs]
        matches = [score for score in listed if score.token and text.startswith(score.token)]
        if not matches:
            return ContinuationScore(total + min(score.logprob for score in listed), False)
        match = max(matches, key=lambda score: len(score.token))
        total, text = total + match.logprob, text.removeprefix(match.token)
        if match is not generated:
            break
    return ContinuationScore(total, not text)


def _classify_choice(choice: Choice) -> Reply:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return Reply("", "refused")
    if choice.finish_reason in ("length", "abort"):
        return Reply("", "cut")
    return build_reply(choice.message.content or "")
