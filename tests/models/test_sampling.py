from collections import Counter

import pytest
import torch

from argframe.models.batching import collate_examples
from argframe.models.loading import load_decoding_model
from argframe.models.sampling import TopK, sample_top_k

SOURCE = [0, 300, 400, 500, 2]


@pytest.fixture(params=["reframer", "best_generator"])
def model(request, tiny_models):
    return load_decoding_model(tiny_models[request.param], "fp32")


def make_batch(seeds, limit):
    return collate_examples([{"input_ids": SOURCE, "seed": seed, "limit": limit} for seed in seeds], 1)


def compute_next_logits(model, source, ids):
    prefix = torch.tensor([[model.config.decoder_start_token_id, *ids]], device=model.device)
    return model(prefix.new_tensor([source]), decoder_input_ids=prefix).logits[0, -1].cpu()


def sample_sequentially(model, source, seed, limit, sampling):
    """A reference implementation without a cache or batching. Only the noise is shared."""
    generator = torch.Generator().manual_seed(seed)
    shape = len(sampling.values), max(sampling.values)
    noise = [torch.empty(shape).exponential_(generator=generator) for _ in range(limit)]
    for slot, k in enumerate(sampling.values):
        ids = []
        while len(ids) < limit and model.config.eos_token_id not in ids:
            best = compute_next_logits(model, source, ids).topk(k)
            keys = (best.values / sampling.temperature).softmax(0) / noise[len(ids)][slot, :k]
            ids.append(int(best.indices[keys.argmax()]))
        yield ids


def test_prefix_sharing_matches_sequential_sampling(model):
    sampling = TopK([1, 2, 2, 2, 3, 3], 1.0, 0, [], [])
    inputs = [(SOURCE, 1, 6), ([0, 310, 2], 2, 2), ([0, 320, 330, 2], 3, 5)]
    batch = collate_examples(
        [{"input_ids": ids, "seed": seed, "limit": limit} for ids, seed, limit in inputs], 1
    )
    assert sample_top_k(model, batch, sampling) == [
        list(sample_sequentially(model, *row, sampling)) for row in inputs
    ]


def test_k_of_1_is_greedy_decoding(model):
    [[sample]] = sample_top_k(model, make_batch([0], 8), TopK([1], 0.7, 3, prefix=[0], banned=[]))
    greedy = model.generate(
        torch.tensor([SOURCE], device=model.device),
        decoder_input_ids=torch.tensor([[model.config.decoder_start_token_id, 0]], device=model.device),
        max_new_tokens=8,
        no_repeat_ngram_size=3,
        forced_eos_token_id=None,
    )
    assert sample == greedy[0, 2:].tolist()


def test_tokens_are_drawn_from_the_tempered_top_k(model):
    logits = compute_next_logits(model, SOURCE, [])
    best = logits.topk(3)
    expected = dict(zip(best.indices.tolist(), (best.values / 0.1).softmax(0).tolist(), strict=True))
    samples = sample_top_k(model, make_batch(range(40), 1), TopK([3] * 50 + [20], 0.1, 0, [], []))
    counts = Counter(ids[0] for row in samples for ids in row[:50])
    assert {token: count / 2000 for token, count in counts.items()} == pytest.approx(expected, abs=0.03)


def test_a_banned_token_is_never_drawn(model):
    [[[top_token]]] = sample_top_k(model, make_batch([0], 1), TopK([1], 1.0, 0, [], []))
    assert sample_top_k(model, make_batch([0], 1), TopK([1], 1.0, 0, [], [top_token])) != [[[top_token]]]


def test_finished_samples_do_not_affect_others(model):
    sampling = TopK([3, 10, 20, 50], 1.0, 0, [], [])
    unterminated = sample_top_k(model, make_batch(range(5), 8), sampling)
    model.config.eos_token_id = end = Counter(ids[2] for row in unterminated for ids in row).most_common(1)[
        0
    ][0]
    expected = [[ids[: ids.index(end) + 1] if end in ids else ids for ids in row] for row in unterminated]
    assert len({len(ids) for row in expected for ids in row}) > 1
    assert sample_top_k(model, make_batch(range(5), 8), sampling) == expected
