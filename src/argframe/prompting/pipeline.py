"""The instruction model and the prompt of a pipeline whose spec has the fields of `describe_prompting`."""

from collections.abc import Collection
from pathlib import Path

from argframe import artifacts
from argframe.data.files import find_file
from argframe.models.instruction.interface import InstructionModel
from argframe.models.instruction.prompts import Prompt, read_prompt
from argframe.systems import Pipeline

REPLIES_FILE = "replies.jsonl"


def load_instruction_model(pipeline: Pipeline) -> InstructionModel:
    """Each back end is imported on use, as a server needs no torch, and a local model no HTTP client."""
    if server := pipeline.options.get("server"):
        from argframe.models.instruction.server import ServerModel

        directory = pipeline.checkpoint_directory
        return ServerModel(server["model"], server["base_url"], directory and directory / REPLIES_FILE)
    from argframe.models.instruction.local import LocalModel

    return LocalModel(pipeline.get_base_model(pipeline.options["model_role"]), pipeline.get_precision())


def load_prompt(pipeline: Pipeline, fields: Collection[str]) -> Prompt:
    source = pipeline.get_path(artifacts.SOURCE(pipeline.options["prompt_source"]))
    return read_prompt(Path(str(find_file(source, "*.yaml", "*.yml"))), fields)
