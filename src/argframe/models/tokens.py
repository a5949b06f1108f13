"""Convert between text and token ids, such that text never becomes a control token."""

from collections.abc import Sequence
from typing import cast

from transformers import PreTrainedModel

from argframe.models.loading import Tokenizer


def encode_text(tokenizer: Tokenizer, text: str) -> list[int]:
    """Encode `text` without special tokens. A literal `</s>` or `<mask>` is tokenized as ordinary text."""
    ids: list[int] = tokenizer.encode(
        text, add_special_tokens=False, split_special_tokens=True, verbose=False
    )
    if "<" not in text:
        return ids
    # SentencePiece has control tokens as ordinary pieces, which `split_special_tokens` does not split.
    control_ids = set(tokenizer.all_special_ids) - {tokenizer.unk_token_id}
    return encode_text(tokenizer, text.replace("<", "< ")) if control_ids.intersection(ids) else ids


def decode_text(tokenizer: Tokenizer, ids: list[int]) -> str:
    """Decode `ids` without special tokens, and collapse whitespace."""
    return " ".join(str(tokenizer.decode(ids, skip_special_tokens=True)).split())


def get_token_id(tokenizer: Tokenizer, token: str) -> int:
    return cast(int, tokenizer.convert_tokens_to_ids(token))


def add_tags(tokenizer: Tokenizer, model: PreTrainedModel, tags: Sequence[str]) -> None:
    """Add `tags` as special tokens, and resize the embeddings unless they have unused rows, as T5's do."""
    tokenizer.add_tokens(list(tags), special_tokens=True)
    if len(tokenizer) > model.config.vocab_size:
        model.resize_token_embeddings(len(tokenizer))
