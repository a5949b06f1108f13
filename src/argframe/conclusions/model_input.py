"""The generator's input (section 4.1).

summarize [T] topic [/T] [Fis] label [/Fis] [Fgm] keywords [/Fgm] [Fgi] keywords [/Fgi]: premise
"""

from dataclasses import dataclass
from typing import Self

from argframe.conclusions.settings import LengthSettings
from argframe.conclusions.variants import Variant
from argframe.data.arguments import FramedArgument
from argframe.data.frames import FRAMES
from argframe.models.loading import Tokenizer
from argframe.models.tokens import encode_text, get_token_id
from argframe.row_counts import RowCounts

TAGS = [tag for block in ("T", "Fis", "Fgm", "Fgi") for tag in (f"[{block}]", f"[/{block}]")]


@dataclass(frozen=True)
class Prompt:
    """The fields of an argument that are input to one variant."""

    id: str
    topic: str
    premise: str
    label: str | None = None
    mapped_frame: int | None = None
    predicted_frame: int | None = None

    @classmethod
    def from_argument(cls, argument: FramedArgument, variant: Variant) -> Self:
        predicted = argument.conclusion_frame if variant.is_oracle else argument.premise_frame
        return cls(
            id=argument.id,
            topic=argument.topic,
            premise=argument.premise,
            label=argument.frame if "specF" in variant.frames else None,
            mapped_frame=argument.mapped_frame if "genFArg" in variant.frames else None,
            predicted_frame=predicted if variant.has_predicted_frame else None,
        )

    @property
    def generic_frame(self) -> int | None:
        """The f of Eq. 1 and 3."""
        return self.mapped_frame or self.predicted_frame

    @property
    def frame_blocks(self) -> dict[str, str]:
        generic = {"Fgm": self.mapped_frame, "Fgi": self.predicted_frame}
        specific = {} if self.label is None else {"Fis": self.label}
        return specific | {block: FRAMES[frame].keywords for block, frame in generic.items() if frame}


def encode_source(
    tokenizer: Tokenizer, prompt: Prompt, lengths: LengthSettings, row_counts: RowCounts
) -> list[int]:
    """Encode `prompt`. Tags are inserted by id, so a literal tag in the premise stays ordinary text."""
    ids = encode_text(tokenizer, "summarize")
    for block, text in ({"T": prompt.topic} | prompt.frame_blocks).items():
        ids += [
            get_token_id(tokenizer, f"[{block}]"),
            *encode_text(tokenizer, text),
            get_token_id(tokenizer, f"[/{block}]"),
        ]
    ids += encode_text(tokenizer, f": {prompt.premise}")
    limit = lengths.source_tokens + lengths.tokens_per_block * len(prompt.frame_blocks)
    return truncate_and_append_eos(tokenizer, ids, limit, "premise", row_counts)


def encode_target(
    tokenizer: Tokenizer, conclusion: str, lengths: LengthSettings, row_counts: RowCounts
) -> list[int]:
    return truncate_and_append_eos(
        tokenizer, encode_text(tokenizer, conclusion), lengths.target_tokens, "conclusion", row_counts
    )


def truncate_and_append_eos(
    tokenizer: Tokenizer, ids: list[int], limit: int, part: str, row_counts: RowCounts
) -> list[int]:
    if len(ids) >= limit:
        row_counts.record_changed(f"{part} cut at {limit} tokens")
    return [*ids[: limit - 1], tokenizer.eos_token_id]
