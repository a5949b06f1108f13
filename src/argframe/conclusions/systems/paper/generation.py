"""Write conclusions with a trained generator."""

from collections.abc import Sequence
from pathlib import Path

from torch import Tensor

from argframe.conclusions.frame_decoding import (
    apply_frame_decoding,
    build_frame_counts,
    compute_log_frequency,
)
from argframe.conclusions.model_input import Prompt, encode_source
from argframe.conclusions.settings import LengthSettings
from argframe.data.frames import TermTable
from argframe.models.batching import Batch, map_batches_in_threads
from argframe.models.beam_search import search_beams
from argframe.models.loading import load_decoding_model, load_tokenizer
from argframe.models.settings import Precision, SearchSettings
from argframe.models.tokens import decode_text
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed


class Generator:
    def __init__(
        self,
        directory: Path,
        lengths: LengthSettings,
        terms: TermTable | None,
        gain: float | None,
        precision: Precision,
    ) -> None:
        """Eq. 1 applies if `terms` and `gain` are given; the prompts then need a generic frame."""
        self._tokenizer = load_tokenizer(directory)
        self._model = load_decoding_model(directory, precision)
        self._lengths = lengths
        self._gain = gain
        counts = build_frame_counts(terms, self._model.config.vocab_size) if terms else None
        self._weights = None if counts is None else compute_log_frequency(counts).to(self._model.device)

    def generate_conclusions(
        self, prompts: Sequence[Prompt], search: SearchSettings, seed: int, row_counts: RowCounts
    ) -> list[list[str]]:
        """Each prompt's distinct outputs, the best first. There is at least one, which may be empty."""
        row_counts.read += len(prompts)
        examples = [
            {
                "input_ids": encode_source(self._tokenizer, prompt, self._lengths, row_counts),
                "frame": prompt.generic_frame or 0,
                "seed": derive_seed(seed, prompt.id),
            }
            for prompt in prompts
        ]
        outputs = map_batches_in_threads(
            lambda batch: self._search_batch(batch, search), examples, self._tokenizer.pad_token_id
        )
        return [
            list(dict.fromkeys(decode_text(self._tokenizer, ids) for ids in hypotheses)) or [""]
            for hypotheses in outputs
        ]

    def is_truncated(self, prompt: Prompt) -> bool:
        row_counts = RowCounts()
        encode_source(self._tokenizer, prompt, self._lengths, row_counts)
        return bool(row_counts.changed)

    def _search_batch(self, batch: Batch, search: SearchSettings) -> list[list[list[int]]]:
        def adjust_logits(logits: Tensor, rows: Tensor) -> Tensor:
            if self._weights is None or self._gain is None:
                return logits
            return apply_frame_decoding(logits, self._weights[batch["frame"][rows], None], self._gain)

        return search_beams(self._model, batch, batch["seed"].tolist(), search, adjust_logits)
