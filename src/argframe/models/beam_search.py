"""Beam search and beam sampling as transformers defines them, with three additions.

Raw logits can be adjusted, whereas its logits processors receive log-probabilities. Each input has a separate
random generator, so its result does not depend on the batch. Finished inputs are removed from the batch.

For a decoder-only model, the repetition constraints cover only the last token of the prompt, so that
an output may quote its input.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import PreTrainedModel

from argframe.models.batching import Batch
from argframe.models.decoders import Adjustment, ban_repeated_ngrams, penalise_repeats, start_decoder
from argframe.models.settings import SearchSettings


class _FinishedHypotheses:
    """The highest-scoring finished hypotheses of one input."""

    def __init__(self, settings: SearchSettings) -> None:
        self._capacity, self._stops_early = settings.beams, settings.early_stopping
        self.ranked: list[tuple[float, list[int]]] = []

    def add_hypothesis(self, score: float, tokens: list[int]) -> None:
        self.ranked = sorted([*self.ranked, (score, tokens)], key=lambda entry: -entry[0])[: self._capacity]

    def can_improve_with(self, score: float) -> bool:
        return len(self.ranked) < self._capacity or (not self._stops_early and score > self.ranked[-1][0])


@torch.inference_mode()
def search_beams(
    model: PreTrainedModel,
    batch: Batch,
    seeds: Sequence[int],
    settings: SearchSettings,
    adjust: Adjustment | None = None,
) -> list[list[list[int]]]:
    """Return for each input the token ids of up to `settings.outputs` hypotheses, the best first."""
    decoder = start_decoder(model, batch)
    eos_id = model.config.eos_token_id
    generators = [torch.Generator().manual_seed(seed) for seed in seeds]
    finished = [_FinishedHypotheses(settings) for _ in seeds]
    active = torch.arange(len(seeds), device=model.device)
    history = decoder.start_tokens[:, None, None]
    scores = torch.zeros(len(seeds), 1, device=model.device)

    for length in range(1, settings.max_tokens + 1):
        rows = active.tolist()
        logits = decoder.compute_next_logits(history[..., -1].flatten()).unflatten(0, scores.shape)
        log_probs = (adjust(logits, active) if adjust else logits).log_softmax(-1)
        penalise_repeats(log_probs, history, settings.repetition_penalty)
        ban_repeated_ngrams(log_probs, history, settings.no_repeat_ngram)
        if length <= settings.min_tokens:
            log_probs[..., eos_id] = -torch.inf
        scores, parents, tokens = _select_continuations(
            log_probs, scores, [generators[row] for row in rows], settings
        )
        history = torch.cat([history.take_along_dim(parents[..., None], 1), tokens[..., None]], dim=-1)

        divisor = length**settings.length_penalty
        ended = (tokens == eos_id) | (length == settings.max_tokens)
        done = (ended & scores.isfinite())[:, : settings.beams].nonzero(as_tuple=True)
        columns = (values.tolist() for values in (done[0], scores[done], history[done]))
        for index, score, ids in zip(*columns, strict=True):
            finished[rows[index]].add_hypothesis(score / divisor, ids[1:])

        scores, running = scores.masked_fill(ended, -torch.inf).topk(min(settings.beams, scores.shape[1]))
        best_scores = (scores[:, 0] / divisor).tolist()
        unfinished = [
            index for index, row in enumerate(rows) if finished[row].can_improve_with(best_scores[index])
        ]
        if not unfinished:
            break
        remaining = active.new_tensor(unfinished)
        decoder.select_hypotheses(
            (remaining[:, None] * logits.shape[1] + parents.gather(1, running)[remaining]).flatten()
        )
        active, scores, history = (
            active[remaining],
            scores[remaining],
            history.take_along_dim(running[..., None], 1)[remaining],
        )

    return [[tokens for _, tokens in hypotheses.ranked[: settings.outputs]] for hypotheses in finished]


def _select_continuations(
    log_probs: Tensor, scores: Tensor, generators: Sequence[torch.Generator], settings: SearchSettings
) -> tuple[Tensor, Tensor, Tensor]:
    """Return the scores, parent beams and tokens of the best continuations, in descending order of score.

    There are 2 · `settings.beams` of them, so that enough remain if some end.
    """
    continuation_count = 2 * settings.beams
    width = min(settings.top_k if settings.sample else continuation_count, log_probs.shape[-1])
    step_scores, tokens = log_probs.topk(width)
    if settings.sample:
        step_scores = _apply_top_p(step_scores / settings.temperature, settings.top_p)
    totals = (scores[..., None] + step_scores).flatten(1)
    keys = totals
    if settings.sample:
        # The largest values after adding Gumbel noise are a sample without replacement.
        noise = torch.stack(
            [torch.empty(totals.shape[1]).exponential_(generator=generator) for generator in generators]
        )
        keys = totals - noise.to(totals.device).log()
    selected = keys.topk(min(continuation_count, keys.shape[1])).indices
    totals, order = totals.gather(1, selected).sort(descending=True, stable=True)
    selected = selected.gather(1, order)
    return totals, selected // width, tokens.flatten(1).gather(1, selected)


def _apply_top_p(ranked: Tensor, top_p: float) -> Tensor:
    """Mask the tokens beyond the cumulative probability `top_p`. Two always remain, as one may be EOS."""
    probabilities = ranked.softmax(-1)
    is_masked = probabilities.cumsum(-1) - probabilities >= top_p
    is_masked[..., :2] = False
    return ranked.masked_fill(is_masked, -torch.inf)
