"""Top-k sampling with several values of k at once. Samples with a common prefix share one hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from transformers import PreTrainedModel

from argframe.models.batching import Batch
from argframe.models.decoders import Adjustment, ban_repeated_ngrams, start_decoder


@dataclass(frozen=True)
class TopK:
    values: Sequence[int]
    """The values of k. One sample is drawn for each."""
    temperature: float
    no_repeat_ngram: int
    prefix: Sequence[int]
    """Tokens with which every output begins."""
    banned: Sequence[int]


@torch.inference_mode()
def sample_top_k(
    model: PreTrainedModel, batch: Batch, sampling: TopK, adjust: Adjustment | None = None
) -> list[list[list[int]]]:
    """Return the sampled ids for each input and k, including the EOS token if one was sampled.

    The batch also holds each input's `seed`, and its maximum number of new tokens as `limit`.
    """
    decoder = start_decoder(model, batch)
    generators = [torch.Generator().manual_seed(seed) for seed in batch["seed"].tolist()]
    samples: list[list[list[int]]] = [[[] for _ in sampling.values] for _ in generators]
    hypothesis_inputs = torch.arange(len(generators), device=model.device)
    history = decoder.start_tokens[:, None]
    for token in sampling.prefix:
        decoder.compute_next_logits(history[:, 0])
        history = torch.full_like(history, token)
    # For each unfinished sample, the index of its hypothesis and its index in `sampling.values`.
    hypotheses, k_indices = torch.cartesian_prod(
        hypothesis_inputs, torch.arange(len(sampling.values)).to(hypothesis_inputs)
    ).T

    while True:
        logits = decoder.compute_next_logits(history[:, -1])
        logits = adjust(logits[:, None], hypothesis_inputs)[:, 0] if adjust else logits
        logits[:, list(sampling.banned)] = -torch.inf
        ban_repeated_ngrams(logits, history, sampling.no_repeat_ngram)
        top_logits, tokens = logits.topk(min(max(sampling.values), logits.shape[-1]))
        inputs = hypothesis_inputs[hypotheses]
        sampled = tokens[
            hypotheses, _sample_ranks(top_logits[hypotheses], inputs, k_indices, generators, sampling)
        ]

        ended = (sampled == model.config.eos_token_id) | (history.shape[-1] >= batch["limit"][inputs])
        running = torch.column_stack([inputs, k_indices, history[hypotheses, 1:], sampled])
        for input_index, k_index, *ids in running[ended].tolist():
            samples[input_index][k_index] = ids
        if ended.all():
            return samples
        vocabulary_size = logits.shape[-1]
        distinct, hypotheses = (hypotheses * vocabulary_size + sampled)[~ended].unique(return_inverse=True)
        parents = distinct // vocabulary_size
        decoder.select_hypotheses(parents)
        history = torch.cat([history[parents], (distinct % vocabulary_size)[:, None]], dim=-1)
        hypothesis_inputs, k_indices = hypothesis_inputs[parents], k_indices[~ended]


def _sample_ranks(
    top_logits: Tensor,
    inputs: Tensor,
    k_indices: Tensor,
    generators: Sequence[torch.Generator],
    sampling: TopK,
) -> Tensor:
    """Return the rank of each unfinished sample's next token among its `top_logits`."""
    width = top_logits.shape[-1]
    # Noise is drawn for ended samples too, so that a sample does not depend on when the others end.
    noise = [
        torch.empty(len(sampling.values), width).exponential_(generator=generator) for generator in generators
    ]
    # The largest value after adding Gumbel noise is a sample of the softmax.
    keys = (
        top_logits / sampling.temperature - torch.stack(noise).to(top_logits.device)[inputs, k_indices].log()
    )
    beyond_k = (
        torch.arange(width, device=top_logits.device)
        >= k_indices.new_tensor(sampling.values)[k_indices, None]
    )
    return keys.masked_fill(beyond_k, -torch.inf).argmax(-1)
