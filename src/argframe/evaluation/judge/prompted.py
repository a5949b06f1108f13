"""An instruction model as the judge. It answers in words, so a server needs no log-probabilities."""

from collections.abc import Sequence
from pathlib import Path

from argframe.data.judgements import TEXT_COLUMNS, Inference
from argframe.evaluation.judge.records import Verdict
from argframe.locations import locate_resource
from argframe.models.instruction.interface import InstructionModel, Reply
from argframe.models.instruction.prompts import read_prompt
from argframe.text import collapse_whitespace, normalise_text

ANSWERS = {"yes": True, "no": False}


def judge_with_model(model: InstructionModel, inferences: Sequence[Inference]) -> list[Verdict | None]:
    """Each score is 0 or 1. The result is None unless both replies are yes or no."""
    validities = _ask_question(model, locate_resource("prompts/validity.yaml"), inferences)
    novelties = _ask_question(model, locate_resource("prompts/novelty.yaml"), inferences)
    return [
        None
        if valid is None or novel is None
        else Verdict(validity=float(valid), novelty=float(novel), valid=valid, novel=novel)
        for valid, novel in zip(validities, novelties, strict=True)
    ]


def parse_answer(reply: Reply) -> bool | None:
    """Case and punctuation are ignored, but other words are not: "No doubt" is not an answer."""
    return ANSWERS.get(normalise_text(reply.text))


def _ask_question(
    model: InstructionModel, prompt_file: Path, inferences: Sequence[Inference]
) -> list[bool | None]:
    # Without line breaks, a text cannot imitate another field of the request.
    requests = [
        {column: collapse_whitespace(getattr(inference, column)) for column in TEXT_COLUMNS}
        for inference in inferences
    ]
    replies = model.generate_replies(read_prompt(prompt_file, TEXT_COLUMNS), requests)
    return [parse_answer(reply) for reply in replies]
