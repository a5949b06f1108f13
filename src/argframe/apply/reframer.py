"""Reframe your own sentences and documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import Any

from argframe.apply.documents import (
    PreparedText,
    create_finder,
    list_finder_artifacts,
    prepare_texts,
    select_text_spans,
)
from argframe.apply.model_options import ModelOptions, complete_store
from argframe.apply.records import Reframed
from argframe.apply.reframed import assemble_result
from argframe.apply.runs import open_model_store
from argframe.apply.validation import MAX_SPANS_PER_SENTENCE, check_text
from argframe.errors import InputError
from argframe.models.settings import Precision
from argframe.prompting.specs import PROMPTED_SYSTEM
from argframe.reframing.documents.passages import Passage
from argframe.reframing.documents.selection import Selection
from argframe.reframing.edits import Rewrite
from argframe.reframing.registry import DEFAULT_SYSTEM
from argframe.systems import find_spec

BLOCK_SIZE = 32
PASSAGES_PER_BATCH = 16


class Reframer:
    def __init__(
        self,
        run: str | Path | None = None,
        phrases: str | Path | None = None,
        precision: Precision | None = None,
        system: str | None = None,
        *,
        model: str | None = None,
        base_url: str | None = None,
        prompt: str | Path | None = None,
        cache_directory: Path | None = None,
    ) -> None:
        """`run` is a results directory; without it, the shipped models are used. Models load on first use.

        `model` and `prompt` override the run's. `cache_directory` keeps a server's replies.
        """
        self._store = open_model_store(run, precision=precision, inference_precision=precision)
        self._cache_directory = cache_directory
        options = ModelOptions(model, base_url, Path(prompt) if prompt else None)
        specs = [spec for spec in self._store.config.reframing_registry.specs if spec.is_applicable]
        self.system = system or (PROMPTED_SYSTEM if options else DEFAULT_SYSTEM)
        self._spec = options.configure_system(find_spec(specs, self.system), self._store)
        required = self._spec.required_artifacts
        is_shipped = self.system in (DEFAULT_SYSTEM, PROMPTED_SYSTEM)
        self.notes = complete_store(
            self._store, [*required, *list_finder_artifacts(self._store)] if is_shipped else ()
        )
        """Notes on the system, as opposed to those on a result."""
        self._store.require_artifacts(*required)
        detect_words = (
            (lambda texts: self._pipeline.detect_words(texts)) if self._spec.uses_detector else None
        )
        self._finder = create_finder(self._store, phrases, detect_words)

    def reframe(self, text: str) -> Reframed:
        """Replace the [[marked]] spans of `text` or, if it has none, its loaded words and listed phrases."""
        [result] = self.reframe_all([text])
        return result

    def reframe_all(self, texts: Iterable[str]) -> Iterator[Reframed]:
        """Yield the results in input order. `texts` is consumed in blocks of `BLOCK_SIZE`."""
        return self.reframe_prepared_texts(prepare_texts(texts))

    def check_limits(self, prepared: PreparedText) -> None:
        """Raise the errors that `reframe_prepared_texts` would raise without a model."""
        if self._has_limits(prepared):
            self._select_spans([prepared])

    def reframe_prepared_texts(self, texts: Iterable[PreparedText]) -> Iterator[Reframed]:
        for block in batched(texts, BLOCK_SIZE):
            selections = list(zip(block, self._select_spans(block), strict=True))
            located_passages = (
                (prepared.location, passage)
                for prepared, selection in selections
                for passage in selection.passages
            )
            rewrites = (
                rewrite
                for batch in batched(located_passages, PASSAGES_PER_BATCH)
                for rewrite in self._rewrite_passages(batch)
            )
            for prepared, selection in selections:
                yield assemble_result(prepared, selection, [next(rewrites) for _ in selection.passages])

    def _has_limits(self, prepared: PreparedText) -> bool:
        """Sentences that the detector selects have no limit, so that no late error wastes a long run."""
        return not self._spec.uses_detector or bool(prepared.document.get_marks(prepared.extent))

    def _select_spans(self, block: Sequence[PreparedText]) -> list[Selection]:
        return [
            replace(selection, passages=self._enforce_limits(prepared, selection.passages))
            if self._has_limits(prepared)
            else selection
            for prepared, selection in zip(block, select_text_spans(block, self._finder), strict=True)
        ]

    def _enforce_limits(self, prepared: PreparedText, sentences: Iterable[Passage]) -> list[Passage]:
        """Split a sentence that exceeds a limit into its lines, and refuse a line that still does."""
        max_characters = self._store.config.max_characters
        passages: list[Passage] = []
        for passage in sentences:
            is_within_limits = (
                len(passage.text) <= max_characters and len(passage.spans) <= MAX_SPANS_PER_SENTENCE
            )
            passages += [passage] if is_within_limits else prepared.document.split_lines(passage)
        for passage in passages:
            subject = f"sentence that starts {passage.text[:40]!r}"
            check_text(passage.text, max_characters, prepared.location, subject)
            if (span_count := len(passage.spans)) > MAX_SPANS_PER_SENTENCE:
                raise InputError(
                    f"{prepared.location}: the {subject} has {span_count} spans; "
                    f"the limit is {MAX_SPANS_PER_SENTENCE}."
                )
        return passages

    def _rewrite_passages(self, batch: Sequence[tuple[str, Passage]]) -> list[Rewrite]:
        try:
            rewrites: list[Rewrite] = self._pipeline.propose_edits([passage.marked for _, passage in batch])
            return rewrites
        except InputError as error:
            if self._spec.is_prompted:  # Its errors concern the server, model or prompt, never a text.
                raise
            if len(batch) == 1:
                raise InputError(f"{batch[0][0]}: {error}") from error
        # Only the pipeline detects a sentence with too many tokens. Retry one by one to locate it.
        return [rewrite for entry in batch for rewrite in self._rewrite_passages([entry])]

    @cached_property
    def _pipeline(self) -> Any:
        """Created on first use, so that bad input is rejected before the slow import of torch."""
        return self._store.create_pipeline(self._spec, self._cache_directory)
