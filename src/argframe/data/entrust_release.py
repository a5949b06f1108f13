"""ENTRUST's released test inputs, with its systems' outputs and the human rewrites."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Literal

from argframe.data.files import File, find_named_file, list_files, read_text
from argframe.data.marked import MarkedText, parse_marks
from argframe.errors import InputError

Task = Literal["partisan", "fear"]

UserTask = Literal["own"]
"""The task of a user's texts, which contain both fear words and partisan phrases."""

FILE_PREFIXES = {"partisan": "partisan", "fear": "fallacies"}
OUTPUT_SUFFIXES = {
    "released-entrust": "final.hypo",
    "released-lexrep": "finalMLM.txt",
    "released-no-markers": "nosep.hypo",
    "released-no-entailment": "noentail.hypo",
    "released-gst": "_gst_selfdelete.txt",
    "released-human": "goldhuman",
}


def read_task(source: Path, task: Task) -> tuple[list[MarkedText], dict[str, list[str]]]:
    """The inputs, and one plain output for each input from every system whose file exists."""
    prefix = FILE_PREFIXES[task]
    input_file = find_named_file(source, f"{prefix}final.source")
    lines = _read_stripped_lines(input_file)
    if not lines:
        raise InputError(f"{input_file}: holds no text. Write one marked text a line.")
    text_indices = [index for index, line in enumerate(lines) if line.strip()]
    inputs = []
    for number, index in enumerate(text_indices, start=1):
        text, spans = parse_marks(lines[index], f"{input_file}, line {index + 1}")
        inputs.append(MarkedText(id=f"{task}-{number}", text=text, spans=spans))

    files = {file.name: file for file in list_files(source)}
    outputs = {}
    for system, suffix in OUTPUT_SUFFIXES.items():
        if (file := files.get(prefix + suffix)) is not None:
            aligned = _read_aligned_lines(file, input_file, len(lines))
            outputs[system] = [
                parse_marks(aligned[index], f"{file}, line {index + 1}")[0].strip() for index in text_indices
            ]
    return inputs, outputs


def _read_stripped_lines(file: File) -> list[str]:
    text = read_text(file).rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def _read_aligned_lines(file: File, input_file: File, expected_count: int) -> list[str]:
    lines = _read_stripped_lines(file)
    if len(lines) != expected_count:
        raise InputError(
            f"{file} has {len(lines)} lines, but {input_file} has {expected_count}. "
            "Give one line of output for each line of input."
        )
    return lines


def list_released_systems(task: str, file_names: Iterable[str]) -> list[str]:
    """The systems whose output file for `task` is among `file_names`."""
    names, prefix = {PurePosixPath(file_name).name for file_name in file_names}, FILE_PREFIXES.get(task)
    return [system for system, suffix in OUTPUT_SUFFIXES.items() if prefix and prefix + suffix in names]
