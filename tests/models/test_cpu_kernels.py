import pickle
from copy import deepcopy

import pytest
import torch
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    GPT2Config,
    GPT2LMHeadModel,
    T5Config,
    T5ForConditionalGeneration,
)

from argframe.models.loading import load_decoding_model, load_training_model
from argframe.models.optimizations import cpu_kernels
from argframe.models.optimizations.cpu_kernels import (
    apply_linear,
    fuse_gelu,
    multiply_with_onednn,
    pack_bf16_weights,
    unfuse_bf16_attention,
)

TOKENS = torch.tensor([[5, 6, 7, 8, 1], [9, 5, 5, 3, 1]])
T5 = {"vocab_size": 20, "d_model": 16, "d_ff": 24, "d_kv": 8, "num_heads": 2, "decoder_start_token_id": 0}
BART = {"vocab_size": 20, "d_model": 16, "encoder_layers": 1, "decoder_layers": 1}


def create_untied_flan():
    model = T5ForConditionalGeneration(T5Config(**T5, num_layers=2, feed_forward_proj="gated-gelu"))
    model.lm_head.weight = torch.nn.Parameter(torch.randn(20, 16))
    return model


MODELS = {
    "t5": lambda: T5ForConditionalGeneration(T5Config(**T5, num_layers=2)),
    "flan": create_untied_flan,
    "bart": lambda: BartForConditionalGeneration(BartConfig(**BART)),
    "gpt2": lambda: GPT2LMHeadModel(
        GPT2Config(vocab_size=20, n_embd=16, n_layer=2, n_head=2, initializer_range=0.3)
    ),
}

needs_onednn = pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="PyTorch without oneDNN")
needs_bf16 = pytest.mark.skipif(not cpu_kernels._has_onednn_bf16(), reason="a CPU without bf16")


@pytest.fixture(params=MODELS)
def reference(request):
    torch.manual_seed(0)
    return MODELS[request.param]().eval()


@pytest.fixture
def force_onednn(monkeypatch):
    """Select oneDNN, and return a function that removes PyTorch's `linear`, so that a fallback fails."""
    monkeypatch.setattr(cpu_kernels, "_is_onednn_faster", lambda: True)
    return lambda: monkeypatch.delattr(torch.nn.functional, "linear")


def compute_gradients(model):
    model(input_ids=TOKENS, labels=TOKENS).loss.backward()
    return {name: weight.grad for name, weight in model.named_parameters()}


def test_fused_gelu_gradients_match_transformers(reference):
    optimized = deepcopy(reference)
    fuse_gelu(optimized)
    for _ in range(2):  # The second pass adds to the first's gradients.
        torch.testing.assert_close(
            compute_gradients(optimized), compute_gradients(reference), atol=1e-4, rtol=1e-4
        )


def test_fused_gelu_persists_in_training_mode(tmp_path):
    MODELS["gpt2"]().save_pretrained(tmp_path)
    model = load_training_model(GPT2LMHeadModel, tmp_path, seed=0).train()
    states = torch.ones(2, requires_grad=True)
    assert model.transformer.h[0].mlp.act(states).grad_fn.name() == "GeluBackward0"


@needs_onednn
def test_onednn_gives_the_logits_of_transformers(reference, force_onednn):
    optimized = deepcopy(reference)
    for prepare in (fuse_gelu, multiply_with_onednn):
        prepare(optimized)
    with torch.inference_mode():
        expected = reference(input_ids=TOKENS, labels=TOKENS).logits
        force_onednn()
        actual = optimized(input_ids=TOKENS, labels=TOKENS).logits
    torch.testing.assert_close(actual, expected, atol=1e-4, rtol=1e-4)


@needs_onednn
@pytest.mark.parametrize(
    "view",
    [lambda x: x[:, 0], lambda x: x.transpose(0, 1), lambda x: x[0, 0], lambda x: x[:0], lambda x: x[None]],
)
def test_onednn_accepts_any_tensor_view(view, force_onednn):
    torch.manual_seed(0)
    states, weight, bias = view(torch.randn(3, 4, 8)), torch.randn(5, 8), torch.randn(5)
    with torch.no_grad():
        torch.testing.assert_close(apply_linear(states, weight, bias), states @ weight.T + bias)


def test_apply_linear_propagates_gradients(force_onednn):
    weight = torch.zeros(2, 3, requires_grad=True)
    apply_linear(torch.ones(4, 3), weight).sum().backward()
    assert weight.grad.tolist() == [[4, 4, 4], [4, 4, 4]]


@pytest.mark.cpu
@pytest.mark.skipif(not cpu_kernels._has_onednn_fp32(), reason="a CPU without AVX2")
@pytest.mark.parametrize("reference", ["t5", "flan", "bart"], indirect=True)
def test_a_packed_decoder_gives_the_logits_of_transformers(reference, tmp_path):
    reference.save_pretrained(tmp_path)
    optimized = load_decoding_model(tmp_path, "fp32")
    with torch.inference_mode():
        actual, expected = (model(input_ids=TOKENS, labels=TOKENS).logits for model in (optimized, reference))
    torch.testing.assert_close(actual, expected, atol=1e-4, rtol=1e-4)
    assert optimized.lm_head.weight.is_mkldnn


@needs_bf16
def test_packed_weights_and_eager_attention_match_bf16_logits(reference, force_onednn):
    optimized = deepcopy(reference.bfloat16())
    pack_bf16_weights(optimized)
    unfuse_bf16_attention(optimized)
    inputs = {"input_ids": TOKENS, "attention_mask": TOKENS != 1, "labels": TOKENS}
    with torch.inference_mode():
        expected = reference(**inputs).logits
        force_onednn()
        actual = optimized(**inputs).logits
    assert optimized.config._attn_implementation == "eager"
    assert (actual - expected).norm() < 0.03 * expected.norm()


@needs_bf16
@pytest.mark.parametrize("copy_module", [lambda x: x, deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_packed_weights_and_copies_accept_any_row_count(copy_module):
    torch.manual_seed(0)
    reference = torch.nn.Sequential(torch.nn.Linear(8, 5, dtype=torch.bfloat16))
    packed = deepcopy(reference)
    pack_bf16_weights(packed)
    layer = copy_module(packed)
    assert layer[0].weight.is_mkldnn
    for shape in [(8,), (0, 8), (1, 8), (3, 700, 8)]:
        states = torch.randn(shape, dtype=torch.bfloat16)
        with torch.inference_mode():
            torch.testing.assert_close(layer(states), reference(states))
