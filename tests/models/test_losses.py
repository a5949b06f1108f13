import pytest
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForSeq2SeqLM

from argframe.models.batching import collate_examples
from argframe.models.loading import load_inference_model
from argframe.models.losses import compute_smoothed_cross_entropy, compute_target_logits


def test_equation_2_matches_worked_example():
    # The target is (0.8, 0.1, 0.1): 0.8 ln 2 + 0.2 ln 4 = 0.83178.
    logits = torch.tensor([[0.5, 0.25, 0.25]]).log()
    assert compute_smoothed_cross_entropy(logits, torch.tensor([0]), 0.3).item() == pytest.approx(
        0.83178, abs=1e-5
    )


def test_equation_2_has_the_loss_and_gradient_of_a_dense_target():
    torch.manual_seed(0)
    logits = torch.randn(6, 11, requires_grad=True)
    labels, strengths, weights = torch.randint(11, (6,)), torch.rand(6, 1) / 4, torch.rand(6)
    dense = (1 - strengths) * torch.eye(11)[labels] + strengths / 11
    actual = compute_smoothed_cross_entropy(logits, labels, strengths[:, 0])
    expected = cross_entropy(logits, dense, reduction="none")
    torch.testing.assert_close(actual, expected)
    torch.testing.assert_close(*(torch.autograd.grad(loss, logits, weights) for loss in (actual, expected)))


@pytest.mark.parametrize("role", ["generator", "reframer"])
def test_projecting_only_labelled_positions_matches_model_loss(tiny_models, role):
    model = load_inference_model(AutoModelForSeq2SeqLM, tiny_models[role], "fp32")
    examples = [{"input_ids": [5, 6, 7], "labels": [8, 9]}, {"input_ids": [10], "labels": [11, 12, 13, 14]}]
    batch = collate_examples(examples, model.config.pad_token_id)
    actual = compute_smoothed_cross_entropy(*compute_target_logits(model, batch), 0.0).mean()
    torch.testing.assert_close(actual, model(**batch).loss)
