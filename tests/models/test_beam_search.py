from collections import Counter
from itertools import pairwise, permutations

import pytest
import torch
from transformers import TemperatureLogitsWarper, TopKLogitsWarper, TopPLogitsWarper

from argframe.conclusions.frame_decoding import apply_frame_decoding
from argframe.models.batching import collate_examples
from argframe.models.beam_search import search_beams
from argframe.models.loading import load_decoding_model, load_tokenizer

TEXTS = ["rents rise faster than wages in the city", "buses", "a toll would cut traffic and noise"]


@pytest.fixture(params=["generator", "reframer"])
def model_and_batch(request, tiny_models):
    tokenizer = load_tokenizer(tiny_models[request.param])
    model = load_decoding_model(tiny_models[request.param], "fp32")
    # A random model would otherwise never generate the EOS token.
    end = torch.tensor([tokenizer.eos_token_id], device=model.device)
    model.get_output_embeddings().register_forward_hook(
        lambda _, __, logits: logits.index_copy(-1, end, logits.amax(-1, keepdim=True) - 0.01)
    )
    return model, collate_examples(
        [{"input_ids": tokenizer.encode(text)} for text in TEXTS], tokenizer.pad_token_id
    )


@pytest.fixture
def search(paper):
    return paper.decoding.plain.model_copy(update={"sample": False, "outputs": 3, "max_tokens": 10})


def search_with_transformers(model, batch, search):
    outputs = model.generate(
        **batch,
        do_sample=False,
        num_beams=search.beams,
        num_return_sequences=search.outputs,
        min_new_tokens=search.min_tokens,
        max_new_tokens=search.max_tokens,
        no_repeat_ngram_size=search.no_repeat_ngram,
        length_penalty=search.length_penalty,
        repetition_penalty=search.repetition_penalty,
        early_stopping=search.early_stopping,
        forced_eos_token_id=None,
    )
    end = model.config.eos_token_id
    rows = outputs[:, 1:].view(len(TEXTS), search.outputs, -1).tolist()
    return [[ids[: ids.index(end) + 1] if end in ids else ids for ids in row] for row in rows]


@pytest.mark.parametrize("length_penalty", [0.8, 1.0, 1.2])
def test_beam_search_matches_transformers(model_and_batch, search, length_penalty):
    model, batch = model_and_batch
    search = search.model_copy(update={"length_penalty": length_penalty})
    assert search_beams(model, batch, [0, 0, 0], search) == search_with_transformers(model, batch, search)


@pytest.mark.parametrize("model_and_batch", ["reframer"], indirect=True)
def test_early_stopping_matches_transformers(model_and_batch, search):
    model, batch = model_and_batch
    # Long texts score highest, so that early stopping changes the result.
    late = search.model_copy(update={"length_penalty": 3.0})
    early = late.model_copy(update={"early_stopping": True})
    outputs = search_beams(model, batch, [0, 0, 0], early)
    assert outputs == search_with_transformers(model, batch, early)
    assert outputs != search_beams(model, batch, [0, 0, 0], late)


def test_equation_1_acts_on_raw_logits_inside_the_search(model_and_batch, search):
    model, batch = model_and_batch
    weights = torch.rand(model.config.vocab_size, generator=torch.Generator().manual_seed(1)).to(model.device)
    plain = search_beams(model, batch, [0, 0, 0], search)
    actual = search_beams(
        model, batch, [0, 0, 0], search, lambda logits, _: apply_frame_decoding(logits, weights, 1.0)
    )

    # The reference writes the formula into the model itself, where only raw logits exist.
    model.get_output_embeddings().register_forward_hook(lambda _, __, o: o * (0.5 + o.softmax(-1) * weights))
    assert actual == search_with_transformers(model, batch, search)
    assert actual != plain


def test_sample_depends_on_seed_and_not_on_batch(model_and_batch, paper):
    model, batch = model_and_batch
    search = paper.decoding.candidates
    first = {name: values[:1] for name, values in batch.items()}
    [batched, *_] = search_beams(model, batch, [7, 8, 9], search)
    assert search_beams(model, first, [7], search) == [batched]
    assert search_beams(model, first, [8], search) != [batched]


@pytest.mark.parametrize("model_and_batch", ["generator"], indirect=True)
def test_a_step_draws_from_the_distribution_of_transformers_warpers(model_and_batch, search):
    model, batch = model_and_batch
    changes = {"sample": True, "beams": 1, "outputs": 1, "min_tokens": 0, "max_tokens": 1}
    search = search.model_copy(update=changes | {"temperature": 0.7, "top_k": 6, "top_p": 0.8})
    logits = torch.full((1, model.config.vocab_size), -9.0, device=model.device)
    logits[0, 10:18] = -0.2 * torch.arange(8)
    scores = logits
    for warper in (TemperatureLogitsWarper(0.7), TopKLogitsWarper(6), TopPLogitsWarper(0.8)):
        scores = warper(None, scores)
    shares = {token: p for token, p in enumerate(scores.softmax(-1)[0].tolist()) if p}
    # Two tokens are drawn without replacement, and the likelier one wins.
    expected = Counter()
    for first, second in permutations(shares, 2):
        expected[min(first, second)] += shares[first] * shares[second] / (1 - shares[first])

    draws = 3000
    copies = {name: values[:1, :2].expand(draws, -1) for name, values in batch.items()}
    outputs = search_beams(
        model, copies, range(draws), search, lambda model_logits, _: logits.expand_as(model_logits)
    )
    counts = Counter(token for [[token]] in outputs)
    assert {token: count / draws for token, count in counts.items()} == pytest.approx(
        dict(expected), abs=0.02
    )


def test_samples_respect_length_limits_and_repeat_no_bigram(model_and_batch, paper):
    model, batch = model_and_batch
    for hypotheses in search_beams(model, batch, [1, 2, 3], paper.decoding.candidates):
        assert len(hypotheses) == 8
        for ids in hypotheses:
            assert 2 < len(ids) <= 24
            assert max(Counter(pairwise(ids)).values()) == 1
