import pytest
import torch
from transformers import AutoModelForSeq2SeqLM

from argframe.models.batching import collate_examples
from argframe.models.devices import get_device
from argframe.models.loading import load_training_model
from argframe.models.optimizations.cuda_kernels import fuse_rms_norm

EXAMPLES = [{"input_ids": [5, 6, 7], "labels": [8, 9]}, {"input_ids": [10], "labels": [11, 12, 13, 14]}]


@pytest.mark.parametrize("role", ["generator", "best_generator"])
def test_the_fused_norm_has_the_loss_and_gradients_of_transformers(tiny_models, role):
    def compute_loss_and_gradients(fused):
        model = AutoModelForSeq2SeqLM.from_pretrained(tiny_models[role])
        if fused:
            fuse_rms_norm(model)
        torch.manual_seed(0)
        for weights in model.to(get_device()).parameters():
            weights.data += 0.1 * torch.randn_like(weights)
        with torch.autograd.profiler.profile() as profile:
            loss = model(**collate_examples(EXAMPLES, 0)).loss
        assert ("aten::rms_norm" in {event.name for event in profile.function_events}) == fused
        return loss, torch.autograd.grad(loss, list(model.parameters()))

    torch.testing.assert_close(
        compute_loss_and_gradients(True), compute_loss_and_gradients(False), atol=1e-4, rtol=1e-4
    )


@pytest.mark.gpu
@pytest.mark.parametrize(("role", "has_rms_norm"), [("generator", True), ("reframer", False)])
def test_gpu_training_uses_fused_kernels_without_cudnn_attention(tiny_models, role, has_rms_norm):
    model = load_training_model(AutoModelForSeq2SeqLM, tiny_models[role], 0).to(get_device()).train()
    with torch.autograd.profiler.profile() as profile, torch.autocast("cuda", torch.bfloat16):
        model(**collate_examples(EXAMPLES, model.config.pad_token_id))
    operations = {event.name for event in profile.function_events}
    assert "aten::_scaled_dot_product_efficient_attention" in operations
    assert "aten::_scaled_dot_product_cudnn_attention" not in operations
    assert ("aten::rms_norm" in operations) == has_rms_norm
