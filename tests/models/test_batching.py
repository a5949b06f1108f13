import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from argframe.models.batching import map_batches, pack_indices, pack_pairs, plan_epoch_batches
from argframe.models.schedule import compute_learning_rate, should_stop

LENGTHS = st.lists(st.integers(1, 300), max_size=120)


@given(LENGTHS, st.integers(1, 500))
def test_pack_indices_covers_all_examples_within_budget(lengths, budget):
    groups = pack_indices(range(len(lengths)), lengths, budget)
    assert sorted(index for group in groups for index in group) == list(range(len(lengths)))
    assert all(len(group) * max(lengths[i] for i in group) <= budget for group in groups if len(group) > 1)


@given(st.lists(st.tuples(st.integers(1, 300), st.integers(1, 30)), max_size=120), st.integers(1, 500))
def test_pack_pairs_covers_all_examples_within_budget(pairs, budget):
    groups = pack_pairs([source for source, _ in pairs], [target for _, target in pairs], budget)
    assert sorted(index for group in groups for index in group) == list(range(len(pairs)))
    assert all(len(group) * max(pairs[i][0] for i in group) <= budget for group in groups if len(group) > 1)


def test_pack_pairs_orders_similar_sources_by_target_length():
    assert pack_pairs([100, 99, 98, 97, 10], [20, 5, 19, 6, 30], budget=200) == [[0, 2], [3, 1], [4]]


@given(LENGTHS, st.sampled_from(["examples", "tokens"]), st.integers(0, 9))
def test_epoch_contains_every_example_once(paper, lengths, unit, seed):
    batches = plan_epoch_batches(
        lengths, paper.generator.training.model_copy(update={"batch_unit": unit}), seed
    )
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))


@given(LENGTHS)
def test_map_batches_preserves_input_order(lengths):
    examples = [{"input_ids": [1] * length} for length in lengths]
    assert map_batches(lambda batch: batch["attention_mask"].sum(-1).tolist(), examples, 0) == lengths


def test_map_batches_halves_batch_on_out_of_memory():
    def compute_lengths(batch):
        if batch["input_ids"].numel() > 10:
            raise torch.OutOfMemoryError
        return batch["attention_mask"].sum(-1).tolist()

    examples = [{"input_ids": [1] * length} for length in (2, 9, 3, 5, 1, 11)]
    assert map_batches(compute_lengths, examples[:-1], 0) == [2, 9, 3, 5, 1]
    with pytest.raises(torch.OutOfMemoryError):
        map_batches(compute_lengths, examples, 0)


@pytest.mark.parametrize(("step", "rate"), [(0, 2e-4), (31, 2e-4), (32, 1.95e-4), (64, 1.90125e-4)])
def test_generator_learning_rate_decays_every_32_steps(paper, step, rate):
    assert compute_learning_rate(paper.generator.training, step, 0, 1000) == pytest.approx(rate)


@pytest.mark.parametrize(("step", "rate"), [(249, 1.5e-5), (500, 3e-5), (10_250, 1.5e-5), (25_000, 0)])
def test_reframer_learning_rate_warms_up_and_decays_to_zero(paper, step, rate):
    assert compute_learning_rate(paper.reframer.training, step, 0, 90_000) == pytest.approx(rate)


@pytest.mark.parametrize(
    ("losses", "stops"), [([3, 4], False), ([3, 4, 5], True), ([3, 4, 3.5, 4], False), ([1] * 12, True)]
)
def test_training_stops_after_two_consecutive_loss_increases(paper, losses, stops):
    assert should_stop(paper.generator.training, losses) is stops
