"""The rows of results/bench.csv: what each side runs, and on how many items."""

from typing import NamedTuple

from benchmarks.timing import Implementation


class Row(NamedTuple):
    unit: str
    counts: tuple[int, ...]
    """The number of items at the small and at the large size."""
    ours: Implementation
    baseline: Implementation


def describe_library_row(module: str, unit: str, *counts: int) -> Row:
    return Row(unit, counts, (f"{module}.prepare_argframe", {}), (f"{module}.prepare_baseline", {}))


def describe_ctranslate_row(precision: str) -> Row:
    # CTranslate2 cannot sample within a beam search.
    ours = "generation.prepare_argframe", {"precision": precision, "sample": False}
    return Row("inputs", (8, 96), ours, ("ctranslate.prepare_baseline", {"precision": precision}))


def describe_command_row(name: str, unit: str, *counts: int) -> Row:
    function = f"commands.prepare_{name}"
    return Row(unit, counts, (function, {"is_peer": False}), (function, {"is_peer": True}))


ROWS = {
    "train-tuned": describe_library_row("training", "examples", 32, 320),
    "generate-tuned": describe_library_row("generation", "inputs", 8, 96),
    "generate-ct2": describe_ctranslate_row("fp32"),
    "generate-ct2-int8": describe_ctranslate_row("int8"),
    "score": describe_library_row("scoring", "arguments", 4, 40),
    "pairs": describe_library_row("pairs", "premises", 64, 640),
    "prompted": describe_library_row("prompting", "requests", 4, 40),
    "detect": describe_command_row("detect", "sentences", 20, 2000),
    "reframe": describe_command_row("reframe", "sentences", 4, 40),
    "conclude": describe_command_row("conclude", "rows", 4, 200),
    "judge": describe_command_row("judge", "rows", 4, 200),
    "cold-start": describe_command_row("cold_start", "sentences", 1),
}
