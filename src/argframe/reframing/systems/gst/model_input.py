"""The input of GST's language model.

[ATTRIBUTES] honest [CONTENT] She gave an answer. [SENTENCE] She gave an honest answer.
"""

from collections.abc import Sequence

from argframe.errors import InputError
from argframe.models.loading import Tokenizer
from argframe.models.tokens import encode_text, get_token_id

TAGS = ("[ATTRIBUTES]", "[CONTENT]", "[SENTENCE]")


def encode_gst_prompt(
    tokenizer: Tokenizer, attributes: Sequence[str], content: str, max_length: int
) -> list[int]:
    attributes_tag, content_tag, sentence_tag = (get_token_id(tokenizer, tag) for tag in TAGS)
    attribute_ids = encode_text(tokenizer, "".join(f" {word}" for word in attributes))
    ids = [attributes_tag, *attribute_ids, content_tag, *encode_text(tokenizer, content), sentence_tag]
    if len(ids) > max_length:
        raise InputError(
            f"The text that starts {content[:40]!r} is too long for models.gst. Split it into sentences."
        )
    return ids
