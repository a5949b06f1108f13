import pytest
import torch

from argframe.models.batching import collate_examples
from argframe.models.beam_search import search_beams
from argframe.models.decoders import GenericDecoder, start_decoder
from argframe.models.loading import load_decoding_model, load_tokenizer
from argframe.models.optimizations import cuda_graphs
from argframe.models.optimizations.t5_decoder import T5Decoder

TEXTS = ["rents rise faster than wages in the city", "buses", "a toll would cut traffic and noise"]


def list_optimized_modules(model):
    """An optimization replaces either a module or its `forward` method."""
    return [
        name
        for name, module in model.named_modules()
        if "forward" in vars(module) or type(module).__module__.startswith("argframe.")
    ]


@pytest.mark.parametrize("role", ["generator", "best_generator"], ids=["t5", "flan-t5"])
def test_disabling_optimizations_applies_none_and_preserves_outputs(tiny_models, paper, monkeypatch, role):
    tokenizer = load_tokenizer(tiny_models[role])
    examples = [{"input_ids": tokenizer.encode(text)} for text in TEXTS]
    batch = collate_examples(examples, tokenizer.pad_token_id)
    search = paper.decoding.plain.model_copy(update={"sample": False, "outputs": 3, "max_tokens": 10})
    seeds = [0] * len(TEXTS)

    monkeypatch.delenv("ARGFRAME_OPTIMIZATIONS", raising=False)
    optimized = load_decoding_model(tiny_models[role], "fp32")
    assert list_optimized_modules(optimized)
    with torch.inference_mode():
        assert isinstance(start_decoder(optimized, batch), T5Decoder)
    expected = search_beams(optimized, batch, seeds, search)
    assert [len(hypotheses) for hypotheses in expected] == [3, 3, 3]

    monkeypatch.setenv("ARGFRAME_OPTIMIZATIONS", "0")
    monkeypatch.setattr(cuda_graphs, "get_device", lambda: torch.device("cuda"))
    model = load_decoding_model(tiny_models[role], "fp32")
    assert list_optimized_modules(model) == []
    assert isinstance(start_decoder(model, batch), GenericDecoder)
    assert cuda_graphs.can_record(model) is False
    assert search_beams(model, batch, seeds, search) == expected
