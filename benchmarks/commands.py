"""Benchmark the commands against the scripts in `peers.py`, each as a whole process, with its start.

A trial's detector marks arbitrary words, so detection and its verifier are the shipped ones.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from argframe import artifacts
from argframe.apply.model_store import PretrainedModels
from argframe.conclusions.registry import DEFAULT_SYSTEM
from argframe.conclusions.systems.consensus.model_input import build_prompt, format_instruction
from argframe.io import write_csv
from argframe.locations import locate_resource
from argframe.models.devices import get_compute_dtype, resolve_precision
from argframe.models.instruction.prompts import read_prompt
from argframe.reframing.span_prompting import PROMPT_FIELDS
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

# The fastest of those tried for each peer, on 2 CPU cores.
BATCH_SIZES = {"detect": 8, "reframe": 16, "conclude": 2, "judge": 4}
# The marks ensure that every model runs.
SENTENCE, SPAN = "Critics [[slammed]] the scheme.", "slammed"
SHIPPED = PretrainedModels()


def prepare_detect(workload: Workload, count: int, is_peer: bool) -> Benchmark:
    sentences = workload.sample_sentences(count)
    if is_peer:
        return _prepare_peer(
            workload, "detect", detector=SHIPPED.get_path(artifacts.DETECTOR), sentences=sentences
        )
    return _prepare_command(
        workload, "detect", "--input", _write_table(workload, [{"text": text} for text in sentences])
    )


def prepare_reframe(workload: Workload, count: int, is_peer: bool) -> Benchmark:
    sentences, instruction = workload.sample_sentences(count), _get_instruction_model(workload)
    if is_peer:
        return _prepare_peer(workload, "reframe", instruction=instruction, sentences=sentences)
    article = workload.temporary_directory / "article.txt"
    article.write_text("\n\n".join(sentences), encoding="utf-8")
    return _prepare_command(workload, "reframe", "--input", article, "--system=best", "--model", instruction)


def prepare_cold_start(workload: Workload, count: int, is_peer: bool) -> Benchmark:
    instruction = _get_instruction_model(workload)
    if not is_peer:
        return _prepare_command(workload, "reframe", SENTENCE, "--system=best", "--model", instruction)
    prompt = read_prompt(locate_resource("prompts/alternatives.yaml"), PROMPT_FIELDS)
    return _prepare_peer(
        workload,
        "cold_start",
        detector=SHIPPED.get_path(artifacts.DETECTOR),
        verifier=SHIPPED.get_path(artifacts.EDIT_VERIFIER),
        instruction=instruction,
        sentence=SENTENCE,
        chat=prompt.build_messages({"text": SENTENCE, "span": SPAN}),
        max_tokens=prompt.max_tokens,
    )


def prepare_conclude(workload: Workload, count: int, is_peer: bool) -> Benchmark:
    arguments, best = workload.sample_arguments(count), workload.config.best_conclusions
    rows = [
        argument.model_dump(include={"topic", "premise", "frame"})
        | {"instruction": format_instruction(build_prompt(argument))}
        for argument in arguments
    ]
    if not is_peer:
        return _prepare_command(
            workload, "conclude", "--from", workload.run.directory, "--input", _write_table(workload, rows)
        )
    drawing, search = best.drawing, best.drawing.search
    limits = {"max_new_tokens": search.max_tokens, "no_repeat_ngram_size": search.no_repeat_ngram}
    settings = {
        "source_tokens": best.generator.lengths.source_tokens,
        "shortlist": best.choice.shortlist,
        "search": limits
        | search.model_dump(include={"length_penalty", "early_stopping"})
        | {"num_beams": search.beams, "num_return_sequences": search.outputs},
        "sampling": limits
        | drawing.model_dump(include={"top_k", "temperature"})
        | {"do_sample": True, "num_return_sequences": drawing.samples},
    }
    generator, verifier = map(
        workload.run.get_path, (artifacts.GENERATOR(DEFAULT_SYSTEM), artifacts.CONCLUSION_VERIFIER)
    )
    return _prepare_peer(
        workload, "conclude", generator=generator, verifier=verifier, rows=rows, settings=settings
    )


def prepare_judge(workload: Workload, count: int, is_peer: bool) -> Benchmark:
    rows = [
        argument.model_dump(include={"topic", "premise", "conclusion"})
        for argument in workload.sample_arguments(count)
    ]
    if not is_peer:
        return _prepare_command(workload, "judge", "--input", _write_table(workload, rows))
    nli, embedder = (
        SHIPPED.get_path(artifacts.BASE_MODEL(role)) for role in ("validity_judge", "relatedness_judge")
    )
    return _prepare_peer(workload, "judge", nli=nli, embedder=embedder, rows=rows)


def run_process(command: Sequence[str], directory: Path) -> list[str]:
    """Return the lines of stdout. `directory` holds no run, which a command would take as its default."""
    search_path = os.pathsep.join(
        filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    )
    process = subprocess.run(
        command, cwd=directory, env=os.environ | {"PYTHONPATH": search_path}, capture_output=True, text=True
    )
    if process.returncode:
        raise ChildProcessError(process.stderr)
    return process.stdout.splitlines()


def _prepare_command(workload: Workload, *arguments: str | Path) -> Benchmark:
    return _prepare_process(workload, [str(Path(sys.executable).with_name("argframe")), *map(str, arguments)])


def _prepare_peer(workload: Workload, name: str, **arguments: Any) -> Benchmark:
    arguments["dtype"] = str(get_compute_dtype("auto")).removeprefix("torch.")
    if name in BATCH_SIZES:
        arguments["batch_size"] = BATCH_SIZES[name] * workload.scale
    file = workload.temporary_directory / "arguments.json"
    file.write_text(json.dumps(arguments, default=str), encoding="utf-8")
    return _prepare_process(workload, [sys.executable, "-m", "benchmarks.peers", name, str(file)])


def _prepare_process(workload: Workload, command: Sequence[str]) -> Benchmark:
    return Benchmark(lambda: run_process(command, workload.temporary_directory), resolve_precision("auto"))


def _write_table(workload: Workload, rows: Sequence[dict[str, str]]) -> Path:
    file = workload.temporary_directory / "input.csv"
    write_csv(file, list(rows[0]), (list(row.values()) for row in rows))
    return file


def _get_instruction_model(workload: Workload) -> Path:
    return workload.run.get_path(artifacts.BASE_MODEL("instruction"))
