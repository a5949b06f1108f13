"""Fine-tune the conclusion generator of one variant, with informative label smoothing (section 4.3)."""

from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from argframe.conclusions.frame_decoding import (
    apply_frame_decoding,
    build_frame_counts,
    compute_log_frequency,
    normalise_by_maximum,
)
from argframe.conclusions.model_input import TAGS, Prompt, encode_source, encode_target
from argframe.conclusions.settings import GeneratorSettings, SmoothingSettings
from argframe.conclusions.variants import Variant
from argframe.data.arguments import FramedArgument
from argframe.data.frames import TermTable
from argframe.models.batching import Batch, Encoded
from argframe.models.devices import get_device
from argframe.models.examples import load_examples
from argframe.models.loading import load_tokenizer, load_training_model
from argframe.models.losses import (
    compute_smoothed_cross_entropy,
    compute_target_logits,
    select_target_positions,
)
from argframe.models.tokens import add_tags
from argframe.models.trainer import Trainer, TrainingRun
from argframe.row_counts import RowCounts


def compute_smoothing_strength(
    counts: Tensor, frame_counts: Tensor | None, settings: SmoothingSettings
) -> Tensor:
    """Eq. 3, for every token, and for every frame if `frame_counts` has a row each.

    λ' = λ · [1 − δ + 2δ · ln(1 + tf) / max ln(1 + tf)] · [1 − ψ + 2ψ · (1 − tf_f / max tf_f)]

    The last factor is 1 without a generic frame.
    """
    delta, psi = settings.frequency_weight, settings.frame_weight
    strength = settings.strength * (1 - delta + 2 * delta * compute_log_frequency(counts))
    if frame_counts is None:
        return strength
    return strength * (1 - psi + 2 * psi * (1 - normalise_by_maximum(frame_counts)))


@dataclass(frozen=True)
class Strategies:
    """What a variant adds to plain fine-tuning."""

    terms: TermTable | None
    """None without a generic frame."""
    gain: float | None
    """The gain of Eq. 1, or None if it does not apply in training."""
    smoothing: SmoothingSettings | None


class ConclusionLoss:
    """Cross-entropy with Eq. 1 to 3. `token_counts` is the tf of Eq. 3."""

    def __init__(self, strategies: Strategies, token_counts: Tensor) -> None:
        terms, smoothing = strategies.terms, strategies.smoothing
        counts = build_frame_counts(terms, len(token_counts)).to(token_counts.device) if terms else None
        self._gain = strategies.gain
        self._weights = None if counts is None else compute_log_frequency(counts)
        self._strengths = torch.atleast_2d(
            compute_smoothing_strength(token_counts, counts, smoothing)
            if smoothing
            else torch.zeros_like(token_counts)
        )

    def __call__(self, model: nn.Module, batch: Batch) -> Tensor:
        logits, labels = compute_target_logits(model, batch)
        frames = select_target_positions(batch["frame"][:, None].expand_as(batch["labels"]), batch)
        if self._weights is not None and self._gain is not None:
            logits = apply_frame_decoding(logits, self._weights[frames], self._gain)
        by_frame = len(self._strengths) > 1
        strengths = self._strengths[frames if by_frame else 0, labels.clamp(min=0)]
        return compute_smoothed_cross_entropy(logits, labels, strengths).sum()


def train_generator(
    base: Path,
    train: Path,
    dev: Path,
    variant: Variant,
    strategies: Strategies,
    settings: GeneratorSettings,
    run: TrainingRun,
) -> None:
    tokenizer = load_tokenizer(base)
    model = load_training_model(AutoModelForSeq2SeqLM, base, run.seed)
    add_tags(tokenizer, model, TAGS)
    row_counts = RowCounts()

    def encode_argument(argument: FramedArgument) -> Encoded:
        prompt = Prompt.from_argument(argument, variant)
        return {
            "input_ids": encode_source(tokenizer, prompt, settings.lengths, row_counts),
            "labels": encode_target(tokenizer, argument.conclusion, settings.lengths, row_counts),
            "frame": prompt.generic_frame or 0,
        }

    train_set, dev_set = (
        load_examples(path, FramedArgument, encode_argument, row_counts) for path in (train, dev)
    )
    input_tokens = torch.tensor([token for ids in train_set["input_ids"] for token in ids])
    token_counts = input_tokens.bincount(minlength=model.config.vocab_size).float().to(get_device())
    loss = ConclusionLoss(strategies, token_counts)
    Trainer(model, tokenizer, loss, settings.training, run).fit(train_set, dev_set, row_counts)
