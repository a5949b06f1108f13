"""Write conclusions for your own premises."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

from argframe import artifacts
from argframe.apply.model_options import ModelOptions, complete_store
from argframe.apply.records import Concluded, Question
from argframe.apply.runs import TrainedRun, open_model_store
from argframe.apply.validation import validate_question
from argframe.conclusions.distinct import DistinctConclusions
from argframe.conclusions.registry import DEFAULT_SYSTEM, ConclusionSpec
from argframe.errors import InputError
from argframe.models.settings import Precision
from argframe.prompting.specs import PROMPTED_SYSTEM
from argframe.report.rows import OmegaScore, read_rows
from argframe.systems import find_spec

if TYPE_CHECKING:
    from argframe.apply.conclusion_models import ConclusionModels

BLOCK_SIZE = 32


class Concluder:
    def __init__(
        self,
        run: str | Path | None = None,
        system: str | None = None,
        precision: Precision | None = None,
        novelty: float | None = None,
        *,
        model: str | None = None,
        base_url: str | None = None,
        prompt: str | Path | None = None,
        cache_directory: Path | None = None,
    ) -> None:
        """`run` is a results directory; without it, the shipped adapters are used. They load on first use.

        `novelty`, `model` and `prompt` override the run's. `cache_directory` keeps a server's replies.
        """
        self._store = open_model_store(run, inference_precision=precision, novelty=novelty)
        self._cache_directory = cache_directory
        options = ModelOptions(model, base_url, Path(prompt) if prompt else None)
        specs = [spec for spec in self._store.config.conclusion_registry.specs if spec.is_applicable]
        name = system or (PROMPTED_SYSTEM if options else self._select_default_system(specs, novelty))
        self._spec = options.configure_system(find_spec(specs, name), self._store)
        self.system, self.reranks = self._spec.name, self._spec.reranks
        if novelty is not None and not ("novelty" in self._spec.settings and 0 <= novelty < math.inf):
            raise InputError(f"novelty must be 0 or more, and only the system {DEFAULT_SYSTEM} takes it.")
        run_artifacts = list_run_artifacts(self._spec)
        self._store.require_artifacts(*run_artifacts)
        self.notes = complete_store(self._store, self._spec.required_artifacts, run_artifacts)
        """Notes on the system, as opposed to those on a result."""

    def conclude(self, topic: str, premise: str, frames: Sequence[str | int] = ()) -> list[Concluded]:
        """One conclusion for each frame."""
        requested_frames = (frames,) if isinstance(frames, str | int) else tuple(frames)
        return list(self.conclude_all([Question(topic=topic, premise=premise, frames=requested_frames)]))

    def conclude_all(self, questions: Iterable[Question]) -> Iterator[Concluded]:
        """Yield the results in input order. `questions` is consumed in blocks of `BLOCK_SIZE`."""
        validated = (
            validate_question(question, f"question {number}", self._store.label_set)
            for number, question in enumerate(questions, start=1)
        )
        distinct = DistinctConclusions()
        for block in batched(validated, BLOCK_SIZE):
            yield from self._models.answer_questions(block, distinct)

    @cached_property
    def _models(self) -> ConclusionModels:
        # Imported here, so that bad input is rejected before the slow import of torch.
        from argframe.apply.conclusion_models import ConclusionModels

        return ConclusionModels(self._store, self._spec, self._cache_directory)

    def _select_default_system(self, specs: Sequence[ConclusionSpec], novelty: float | None) -> str:
        """`DEFAULT_SYSTEM`, unless the run has built only a system of the paper."""
        if not (isinstance(self._store, TrainedRun) and self._store.config.with_paper_systems):
            return DEFAULT_SYSTEM
        table = self._store.directory / artifacts.TABLE("conclusions_omega")
        scores = {row.system: row.rouge1 for row in read_rows(table, OmegaScore)} if table.exists() else {}
        paper_spec = select_paper_system(specs, scores)
        has_paper, has_default = (
            self._store.has_artifacts(*list_run_artifacts(spec))
            for spec in (paper_spec, find_spec(specs, DEFAULT_SYSTEM))
        )
        return paper_spec.name if has_paper and not has_default and novelty is None else DEFAULT_SYSTEM


def list_run_artifacts(spec: ConclusionSpec) -> list[str]:
    """The required artifacts for which no shipped one may be substituted, such as a run's generator."""
    if spec.name == PROMPTED_SYSTEM:
        return []
    return [name for name in spec.required_artifacts if name != artifacts.CONCLUSION_VERIFIER]


def select_paper_system(specs: Sequence[ConclusionSpec], omega_scores: dict[str, float]) -> ConclusionSpec:
    """Prefer, in this order: taking a frame, not being an oracle, reranking, and a high score on Ω."""

    def get_rank(spec: ConclusionSpec) -> tuple[bool, bool, bool, float]:
        return spec.takes_frame, not spec.is_oracle, spec.reranks, omega_scores.get(spec.name, 0.0)

    return max((spec for spec in specs if spec.origin == "paper"), key=get_rank)
