"""Judge your own conclusions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

from argframe import artifacts
from argframe.apply.model_options import ModelOptions
from argframe.apply.records import Judged
from argframe.apply.runs import open_model_store
from argframe.apply.validation import MAX_LABEL_CHARACTERS, MAX_PREMISE_CHARACTERS, check_required_text
from argframe.conclusions.registry import PROMPTED
from argframe.data.files import find_file
from argframe.data.judgements import TEXT_COLUMNS, Inference
from argframe.data.tables import TABLE_PATTERNS, read_table
from argframe.errors import InputError
from argframe.evaluation.judge.prompted import judge_with_model
from argframe.evaluation.judge.records import Calibration
from argframe.locations import locate_resource
from argframe.models.instruction.interface import InstructionModel
from argframe.prompting.pipeline import load_instruction_model
from argframe.records import read_record
from argframe.systems import Pipeline

if TYPE_CHECKING:
    from argframe.evaluation.judge.signals import SignalReader

BLOCK_SIZE = 64
MODEL_ROLES = ("validity_judge", "relatedness_judge")
CHARACTER_LIMITS = {
    "topic": MAX_LABEL_CHARACTERS,
    "premise": MAX_PREMISE_CHARACTERS,
    "conclusion": MAX_PREMISE_CHARACTERS,
}


class Judge:
    def __init__(
        self,
        run: str | Path | None = None,
        *,
        model: str | None = None,
        base_url: str | None = None,
        cache_directory: Path | None = None,
    ) -> None:
        """Without `run`, use pretrained models and the bundled calibration.

        `model` is an instruction model that judges instead. `cache_directory` keeps a server's replies.
        """
        self._store = open_model_store(run)
        self._options, self._cache_directory = ModelOptions(model, base_url), cache_directory
        file = (
            self._store.get_path(artifacts.JUDGE_CALIBRATION)
            if run
            else locate_resource("judge/calibration.json")
        )
        self._calibration = read_record(file, Calibration)

    def judge(self, topic: str, premise: str, conclusion: str) -> Judged:
        [result] = self.judge_all([Inference(topic=topic, premise=premise, conclusion=conclusion)])
        return result

    def judge_all(self, inferences: Iterable[Inference]) -> Iterator[Judged]:
        """Yield the results in input order. `inferences` is consumed in blocks of `BLOCK_SIZE`."""
        validated = (
            validate_inference(inference, f"inference {number}")
            for number, inference in enumerate(inferences, start=1)
        )
        for block in batched(validated, BLOCK_SIZE):
            yield from self._prompt_model(block) if self._options else self._apply_calibration(block)

    def _apply_calibration(self, block: Sequence[Inference]) -> Iterator[Judged]:
        from argframe.evaluation.judge.calibration import compute_verdict

        for inference, signals in zip(block, self._reader.compute_signals(block), strict=True):
            is_whole = self._reader.fits_context(inference)
            notes = [] if is_whole else ["The judge read only the beginning of so long a text."]
            yield Judged(**dict(inference), **dict(compute_verdict(signals, self._calibration)), notes=notes)

    def _prompt_model(self, block: Sequence[Inference]) -> Iterator[Judged]:
        for inference, verdict in zip(block, judge_with_model(self._instruction_model, block), strict=True):
            notes = [] if verdict else ["No verdict: the model answered neither yes nor no."]
            yield Judged(**dict(inference), **dict(verdict or {}), notes=notes)

    @cached_property
    def _instruction_model(self) -> InstructionModel:
        spec = self._options.configure_system(PROMPTED, self._store)
        return load_instruction_model(Pipeline(spec.name, spec.options, self._store, self._cache_directory))

    @cached_property
    def _reader(self) -> SignalReader:
        # Imported here, so that bad input is rejected before the slow import of torch.
        from argframe.evaluation.judge.signals import SignalReader

        nli, embedder = (self._store.get_path(artifacts.BASE_MODEL(role)) for role in MODEL_ROLES)
        return SignalReader(nli, embedder, self._store.config.precision)


def read_inferences(source: Path) -> Iterator[Inference]:
    file = find_file(source, *TABLE_PATTERNS)
    row = None
    for row in read_table(file, TEXT_COLUMNS):
        yield validate_inference(Inference(**{column: row[column] for column in TEXT_COLUMNS}), row.location)
    if row is None:
        raise InputError(f"{file}: has a header, but no row.")


def validate_inference(inference: Inference, location: str) -> Inference:
    for field_name, limit in CHARACTER_LIMITS.items():
        check_required_text(getattr(inference, field_name), limit, location, field_name)
    return inference
