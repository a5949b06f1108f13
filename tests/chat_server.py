"""A scriptable OpenAI-compatible server on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class ChatRequest(NamedTuple):
    path: str
    headers: object
    body: dict

    @property
    def text(self):
        """The content of the last message."""
        return self.body["messages"][-1]["content"]


class Response(NamedTuple):
    status: int
    body: dict | str
    headers: dict = {"Retry-After-Ms": "1"}


@dataclass
class ChatServer:
    base_url: str = ""
    requests: list[ChatRequest] = field(default_factory=list)


def build_completion(content, finish_reason="stop", refusal=None, logprobs=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason, "logprobs": logprobs}
    return Response(200, {"id": "1", "object": "chat.completion", "created": 0, "choices": [choice]})


def build_logprobs(*positions):
    """Each of `positions` maps tokens to log-probabilities, and its first token is the generated one."""
    rows = [[{"token": token, "logprob": value} for token, value in scores.items()] for scores in positions]
    return {"content": [row[0] | {"top_logprobs": row} for row in rows]}


@contextmanager
def serve_chat(respond):
    """Yield a `ChatServer`. `respond(request)` returns the text of a reply, or a `Response`."""
    chat_server = ChatServer()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request_body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = ChatRequest(self.path, self.headers, request_body)
            chat_server.requests.append(request)
            response = respond(request)
            status, body, headers = build_completion(response) if isinstance(response, str) else response
            content = (body if isinstance(body, str) else json.dumps(body)).encode()
            default_headers = {"Content-Type": "application/json", "Content-Length": len(content)}
            with suppress(ConnectionError):  # The client timed out, or was killed.
                self.send_response(status)
                for name, value in (default_headers | headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        chat_server.base_url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield chat_server
        finally:
            server.shutdown()
