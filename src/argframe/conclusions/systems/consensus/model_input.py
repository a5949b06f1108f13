"""The input of `best`'s generator: a natural-language instruction, as its base model expects."""

from transformers import PreTrainedModel

from argframe.conclusions.model_input import Prompt, truncate_and_append_eos
from argframe.conclusions.settings import LengthSettings
from argframe.data.arguments import Argument
from argframe.data.frames import FRAME_NUMBERS, OTHER
from argframe.models.loading import Tokenizer
from argframe.models.tokens import encode_text
from argframe.row_counts import RowCounts

PLACEHOLDER = "{instruction}"


def build_prompt(argument: Argument) -> Prompt:
    """The prompt never uses the reference. It has a generic frame only if `argument.frame` names one."""
    number = FRAME_NUMBERS.get(argument.frame.lower())
    return Prompt(
        argument.id, argument.topic, argument.premise, argument.frame, None if number == OTHER else number
    )


def format_instruction(prompt: Prompt) -> str:
    frame = f" in terms of {prompt.label}" if prompt.label else ""
    return f'Write a claim about "{prompt.topic}"{frame} that sums up this argument: {prompt.premise}'


class InstructionEncoder:
    """Encodes an instruction between `prefix` and `suffix`, which are never truncated."""

    def __init__(self, model: PreTrainedModel, tokenizer: Tokenizer, lengths: LengthSettings) -> None:
        self._tokenizer, self._limit = tokenizer, lengths.source_tokens
        self.prefix, self.suffix = _encode_template(model, tokenizer)

    def encode_prompt(self, prompt: Prompt, row_counts: RowCounts) -> list[int]:
        return self.apply_template(encode_text(self._tokenizer, format_instruction(prompt)), row_counts)

    def apply_template(self, ids: list[int], row_counts: RowCounts) -> list[int]:
        """The template counts as one token of `source_tokens`, regardless of its length."""
        *truncated, _ = truncate_and_append_eos(self._tokenizer, ids, self._limit, "premise", row_counts)
        return [*self.prefix, *truncated, *self.suffix]


def _encode_template(model: PreTrainedModel, tokenizer: Tokenizer) -> tuple[list[int], list[int]]:
    """Return the ids before and after an instruction. No user text is parsed for control tokens."""
    if model.config.is_encoder_decoder:
        return [], [tokenizer.eos_token_id]
    if tokenizer.chat_template:
        messages = [{"role": "user", "content": PLACEHOLDER}]
        template = str(tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False))
    else:
        template = f"{tokenizer.bos_token or ''}{PLACEHOLDER}\nClaim:\n"
    prefix, suffix = (
        tokenizer.encode(text, add_special_tokens=False) for text in template.split(PLACEHOLDER)
    )
    return prefix, suffix
