"""Convert between chat messages and token ids, such that a message never contains a control token."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

from jinja2 import TemplateError

from argframe.errors import InputError
from argframe.models.instruction.prompts import Message
from argframe.models.loading import load_tokenizer


class ChatTokenizer:
    """Tokenizes as `apply_chat_template` does, except for control tokens in the messages.

    A separator is inserted after the first character of each of those, and is removed from the ids.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.tokenizer: Any = load_tokenizer(directory)
        if not self.tokenizer.chat_template:
            raise InputError(
                f"The model in {directory} has no chat template. Choose an instruction-tuned model."
            )
        # Some templates use added tokens that are not flagged as special, such as Qwen's `<think>`.
        template = self.tokenizer.get_chat_template()
        control_tokens = [
            re.escape(token.content)
            for token in self.tokenizer.added_tokens_decoder.values()
            if token.content.strip() and (token.special or token.content in template)
        ]
        self._control_token_start = re.compile(f"(?={'|'.join(control_tokens) or '(?!)'}).", re.DOTALL)
        self._separator = f"\0{uuid4().hex}"
        self.tokenizer.add_tokens([self._separator], special_tokens=True)
        self._separator_id = self.tokenizer.convert_tokens_to_ids(self._separator)

    def encode_messages(self, messages: Sequence[Message]) -> list[int]:
        """Return the ids up to the start of the assistant's reply."""
        return self._encode_escaped(self._render_messages(messages))

    def encode_continuations(self, messages: Sequence[Message], texts: Sequence[str]) -> list[list[int]]:
        """Return the ids of each of `texts` as the start of the reply to `messages`."""
        context = self._render_messages(messages)
        context_ids = self._encode_escaped(context)
        continuations = []
        for text in map(self._escape_text, texts):
            # In isolation, SentencePiece prepends a space. In context, a token may span the boundary.
            ids = self._encode_escaped(context + text)
            is_aligned = ids[: len(context_ids)] == context_ids
            continuations.append(ids[len(context_ids) :] if is_aligned else self._encode_escaped(text))
        return continuations

    def decode_reply(self, ids: list[int]) -> str:
        return str(self.tokenizer.decode(ids, skip_special_tokens=True))

    def _render_messages(self, messages: Sequence[Message]) -> str:
        escaped = [message | {"content": self._escape_text(message["content"])} for message in messages]
        try:
            return str(
                self.tokenizer.apply_chat_template(escaped, add_generation_prompt=True, tokenize=False)
            )
        except TemplateError as error:
            raise InputError(
                f"The chat template of the model in {self._directory} rejects the prompt: {error}"
            ) from error

    def _escape_text(self, text: str) -> str:
        return self._control_token_start.sub(lambda match: match[0] + self._separator, text)

    def _encode_escaped(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text, add_special_tokens=False, verbose=False)
        return [token_id for token_id in ids if token_id != self._separator_id]
