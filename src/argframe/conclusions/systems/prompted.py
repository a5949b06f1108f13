"""An instruction model that writes each conclusion after a few examples."""

from collections.abc import Sequence
from functools import cached_property

from argframe.conclusions.pipeline import ConclusionPipeline, Generation
from argframe.data.arguments import Argument
from argframe.models.instruction.interface import InstructionModel
from argframe.models.instruction.prompts import Prompt
from argframe.prompting.pipeline import load_instruction_model, load_prompt
from argframe.text import collapse_whitespace

PROMPT_FIELDS = ("topic", "premise", "frame")
NO_FRAME = "any"


class PromptedPipeline(ConclusionPipeline):
    def generate_conclusions(self, arguments: Sequence[Argument]) -> list[Generation]:
        requests = [
            {"topic": argument.topic, "premise": argument.premise, "frame": argument.frame or NO_FRAME}
            for argument in arguments
        ]
        return [
            Generation(collapse_whitespace(reply.text), failure=reply.failure)
            for reply in self._model.generate_replies(self._prompt, requests)
        ]

    @cached_property
    def _prompt(self) -> Prompt:
        return load_prompt(self, PROMPT_FIELDS)

    @cached_property
    def _model(self) -> InstructionModel:
        return load_instruction_model(self)
