"""The reframer's input (section 3.1), with each marked word wrapped by itself.

trust [DELIM] a [SEP] dire [SEP] [SEP] threat [SEP] to all
"""

from collections.abc import Sequence

from argframe.data.marked import Span
from argframe.errors import InputError
from argframe.models.loading import Tokenizer
from argframe.models.tokens import encode_text, get_token_id
from argframe.reframing.span_words import find_words_within

DELIMITER = "[DELIM]"
MARKER = "[SEP]"


def encode_source(
    tokenizer: Tokenizer, emotions: Sequence[str], text: str, spans: Sequence[Span], context_length: int
) -> list[int]:
    """Tags are inserted by token id, so a literal tag in `text` is encoded as ordinary text."""
    marker = get_token_id(tokenizer, MARKER)
    ids = [
        *get_prefix_ids(tokenizer),
        *encode_text(tokenizer, " ".join(emotions)),
        get_token_id(tokenizer, DELIMITER),
    ]
    position = 0
    for start, end in find_words_within(text, spans):
        # Include the leading space, so that the word has the same tokens as in the unmarked text.
        start -= text[start - 1 : start] == " "
        ids += [
            *encode_text(tokenizer, text[position:start]),
            marker,
            *encode_text(tokenizer, text[start:end]),
            marker,
        ]
        position = end
    ids += [*encode_text(tokenizer, text[position:]), tokenizer.eos_token_id]
    if len(ids) > context_length:
        raise InputError(
            f"The text that starts {text[:40]!r} has {len(ids)} tokens, "
            f"and models.reframer reads {context_length}. Split it into sentences."
        )
    return ids


def encode_target(tokenizer: Tokenizer, text: str) -> list[int]:
    return [*get_prefix_ids(tokenizer), *encode_text(tokenizer, text), tokenizer.eos_token_id]


def get_prefix_ids(tokenizer: Tokenizer) -> list[int]:
    return [] if tokenizer.bos_token_id is None else [tokenizer.bos_token_id]
