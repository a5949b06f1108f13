"""Eq. 1 and 3, and the loss that joins them with Eq. 2."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModelForSeq2SeqLM

from argframe.conclusions.frame_decoding import apply_frame_decoding, compute_log_frequency
from argframe.conclusions.systems.paper.training import ConclusionLoss, Strategies, compute_smoothing_strength
from argframe.data.frames import TermTable
from argframe.models.batching import collate_examples
from argframe.models.loading import load_inference_model


@pytest.mark.parametrize(
    ("logits", "weights", "gain", "expected"),
    [
        ([2, 0, -1], [1, 0.5, 0], 1.0, [2.6876, 0, -0.5]),
        ([2, 0, -1], [1, 0.5, 0], 0.5, [1.8438, 0, -0.5]),
        ([-1, -1.2, -5], [1, 0, 0], 1.0, [-1.0444, -0.6, -2.5]),
    ],
)
def test_equation_1_matches_worked_values(logits, weights, gain, expected):
    adjusted = apply_frame_decoding(torch.tensor(logits).float(), torch.tensor(weights).float(), gain)
    assert adjusted.tolist() == pytest.approx(expected, abs=1e-4)


def test_frame_weights_are_log_frequencies_and_an_unseen_frame_has_none():
    # ln 4 / ln 16 = 0.5
    weights = compute_log_frequency(torch.tensor([[15.0, 3, 0], [0, 0, 0]]))
    torch.testing.assert_close(weights, torch.tensor([[1, 0.5, 0], [0, 0, 0]]))


def test_equation_3_matches_worked_values(paper):
    # The first factor is 1.4, 1 and 0.6; the second 0.5, 1.25 and 1.5.
    counts, in_frame = torch.tensor([15.0, 3, 0]), torch.tensor([4.0, 1, 0])
    assert compute_smoothing_strength(counts, None, paper.smoothing).tolist() == pytest.approx(
        [0.14, 0.1, 0.06]
    )
    assert compute_smoothing_strength(counts, in_frame, paper.smoothing).tolist() == pytest.approx(
        [0.07, 0.125, 0.09]
    )


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 10**6)), min_size=1))
def test_equation_3_stays_within_its_bounds(paper, pairs):
    strengths = compute_smoothing_strength(*torch.tensor(pairs).float().T, paper.smoothing)
    assert 0.03 - 1e-6 <= strengths.min() <= strengths.max() <= 0.21 + 1e-6


def test_training_loss_matches_equations_1_to_3(tiny_models, paper):
    model = load_inference_model(AutoModelForSeq2SeqLM, tiny_models["generator"], "fp32")
    size = model.config.vocab_size
    table = TermTable(counts={1: {8: 15, 9: 3}, 7: {11: 4, 8: 1}})
    counts = torch.arange(size).float()
    examples = [
        {"input_ids": [5, 6, 7], "labels": [8, 9], "frame": 1},
        {"input_ids": [10], "labels": [11, 8, 13], "frame": 7},
    ]
    expected = 0
    for example in examples:
        tf = torch.tensor([float(table.counts[example["frame"]].get(token, 0)) for token in range(size)])
        inputs = {
            name: torch.tensor([example[name]], device=model.device) for name in ("input_ids", "labels")
        }
        logits = model(**inputs).logits.cpu()
        for o, label in zip(logits[0], example["labels"], strict=True):
            o = o * (0.5 + o.softmax(0) * tf.log1p() / tf.max().log1p())
            strength = 0.1 * (0.6 + 0.8 * counts[label].log1p() / counts.max().log1p())
            strength *= 0.5 + 1 - tf[label] / tf.max()
            expected -= ((1 - strength) * torch.eye(size)[label] + strength / size) @ o.log_softmax(0)
    loss = ConclusionLoss(Strategies(table, 1.0, paper.smoothing), counts.to(model.device))
    actual = loss(model, collate_examples(examples, 0)).cpu()
    torch.testing.assert_close(actual, expected)
    gradients = (torch.autograd.grad(value, model.lm_head.weight) for value in (actual, expected))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)
