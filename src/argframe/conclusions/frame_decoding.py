"""Frame-sensitive decoding (section 4.2)."""

import torch
from torch import Tensor

from argframe.data.frames import FRAMES, TermTable


def build_frame_counts(table: TermTable, vocabulary_size: int) -> Tensor:
    """Return tf_f(v) as a matrix, indexed by frame number and token."""
    counts = torch.zeros(max(FRAMES) + 1, vocabulary_size)
    for frame, tokens in table.counts.items():
        counts[frame, list(tokens)] = counts.new_tensor(list(tokens.values()))
    return counts


def normalise_by_maximum(values: Tensor) -> Tensor:
    """x / max x along the last axis; a row of zeros stays zeros."""
    return (values / values.amax(-1, keepdim=True)).nan_to_num(0.0)


def compute_log_frequency(counts: Tensor) -> Tensor:
    """w = ln(1 + tf) / max ln(1 + tf)."""
    return normalise_by_maximum(counts.log1p())


def apply_frame_decoding(logits: Tensor, weights: Tensor, gain: float) -> Tensor:
    """Eq. 1: o' = o · (0.5 + gain · softmax(o) · w_f), on raw logits."""
    return (logits.softmax(-1) * (gain * weights)).add_(0.5).mul_(logits)


def compute_frame_shares(counts: Tensor, rare_count: int) -> Tensor:
    """count(v, f) / max(rare_count, Σ_g count(v, g)), with one row for each frame."""
    return counts / counts.sum(0).clamp(min=rare_count)


def apply_additive_frame_decoding(logits: Tensor, shares: Tensor, strength: float) -> Tensor:
    """o' = o + α · (max o − min o) · share_f (Heinisch, Mindlin and Cimiano 2023). No logit decreases."""
    lowest, highest = logits.aminmax(dim=-1, keepdim=True)
    return logits + strength * (highest - lowest) * shares
