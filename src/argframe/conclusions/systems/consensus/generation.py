"""Generate the candidates of `best` by beam search and by sampling."""

from collections.abc import Iterator, Sequence

from torch import Tensor
from transformers import PreTrainedModel

from argframe.conclusions.frame_decoding import (
    apply_additive_frame_decoding,
    build_frame_counts,
    compute_frame_shares,
)
from argframe.conclusions.model_input import Prompt
from argframe.conclusions.records import GeneratedCandidates
from argframe.conclusions.settings import LengthSettings
from argframe.conclusions.systems.consensus.model_input import InstructionEncoder
from argframe.conclusions.systems.consensus.settings import CandidateSettings
from argframe.data.frames import TermTable
from argframe.models.batching import Batch, map_batches_in_threads
from argframe.models.beam_search import search_beams
from argframe.models.decoders import add_encoder_states, get_decoding_budget
from argframe.models.loading import Tokenizer
from argframe.models.sampling import TopK, sample_top_k
from argframe.models.tokens import decode_text
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed

type Outputs = list[list[int]]


class CandidateGenerator:
    def __init__(
        self,
        model: PreTrainedModel,
        tokenizer: Tokenizer,
        lengths: LengthSettings,
        terms: TermTable,
        settings: CandidateSettings,
    ) -> None:
        self.model, self.tokenizer = model, tokenizer
        self._instructions, self._settings = InstructionEncoder(model, tokenizer, lengths), settings
        counts = build_frame_counts(terms, self.model.config.vocab_size)
        self._shares = compute_frame_shares(counts, settings.rare_count).to(self.model.device)

    def generate_candidates(
        self, prompts: Sequence[Prompt], seed: int, row_counts: RowCounts
    ) -> list[GeneratedCandidates]:
        row_counts.read += len(prompts)
        examples = [
            {
                "input_ids": self._instructions.encode_prompt(prompt, row_counts),
                "frame": prompt.generic_frame or 0,
                "seed": derive_seed(seed, prompt.id),
                "limit": self._settings.search.max_tokens,
            }
            for prompt in prompts
        ]
        budget = get_decoding_budget(self.model, max(self._settings.samples, self._settings.search.beams))
        outputs = map_batches_in_threads(self._generate_batch, examples, self.tokenizer.pad_token_id, budget)
        return [
            GeneratedCandidates(id=prompt.id, searched=searched, sampled=sampled)
            for prompt, (searched, sampled) in zip(prompts, outputs, strict=True)
        ]

    def is_truncated(self, prompt: Prompt) -> bool:
        row_counts = RowCounts()
        self._instructions.encode_prompt(prompt, row_counts)
        return bool(row_counts.changed)

    def _generate_batch(self, batch: Batch) -> Iterator[tuple[list[str], list[str]]]:
        settings, batch = self._settings, add_encoder_states(self.model, batch)

        def adjust_logits(logits: Tensor, rows: Tensor) -> Tensor:
            return apply_additive_frame_decoding(
                logits, self._shares[batch["frame"][rows], None], settings.frame_strength
            )

        adjust = adjust_logits if batch["frame"].any() else None
        sampling = TopK(
            [settings.top_k] * settings.samples, settings.temperature, settings.search.no_repeat_ngram, (), ()
        )
        searched = search_beams(self.model, batch, batch["seed"].tolist(), settings.search, adjust)
        for beams, samples in zip(searched, sample_top_k(self.model, batch, sampling, adjust), strict=True):
            beams, samples = drop_unfinished_outputs(beams, samples, settings.search.max_tokens)
            yield self._decode_texts(beams), self._decode_texts(samples)

    def _decode_texts(self, outputs: Outputs) -> list[str]:
        return [decode_text(self.tokenizer, ids) for ids in outputs]


def drop_unfinished_outputs(beams: Outputs, samples: Outputs, max_tokens: int) -> tuple[Outputs, Outputs]:
    """Drop the outputs that reach `max_tokens`, unless all do.

    An EOS token at that length does not count, as training appends one to a truncated conclusion.
    """
    finished_beams = [ids for ids in beams if len(ids) < max_tokens]
    finished_samples = [ids for ids in samples if len(ids) < max_tokens]
    return (finished_beams, finished_samples) if finished_beams or finished_samples else (beams, samples)
