from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import torch

from argframe.conclusions.model_input import Prompt
from argframe.conclusions.systems.paper.generation import Generator
from argframe.models import batching
from argframe.models.batching import map_batches_in_threads
from argframe.row_counts import RowCounts

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="only a CPU runs batches in parallel")

LENGTHS = [3, 40, 7, 39, 5]
EXAMPLES = [{"input_ids": [1] * length} for length in LENGTHS]


@pytest.fixture(autouse=True)
def two_threads_and_small_batches(monkeypatch):
    monkeypatch.setattr(batching, "get_token_budget", lambda: 80)
    thread_count = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(thread_count)


def test_batches_run_in_parallel_and_preserve_order():
    barrier = Barrier(2, timeout=60)

    def compute_lengths(batch):
        barrier.wait()
        return [(length, torch.get_num_threads()) for length in batch["attention_mask"].sum(-1).tolist()]

    assert map_batches_in_threads(compute_lengths, EXAMPLES, 0) == [(length, 1) for length in LENGTHS]


def test_worker_error_propagates_and_thread_count_is_restored():
    with pytest.raises(ZeroDivisionError):
        map_batches_in_threads(lambda batch: [1 / 0], EXAMPLES, 0)
    with ThreadPoolExecutor() as executor:
        assert executor.submit(torch.get_num_threads).result() == 2


def test_parallel_generation_matches_single_thread(tiny_models, paper):
    generator = Generator(tiny_models["generator"], paper.generator.lengths, None, None, "fp32")
    prompts = [Prompt(str(size), "buses", "fares rise " * size) for size in range(1, 13)]
    parallel = generator.generate_conclusions(prompts, paper.decoding.plain, 0, RowCounts())
    torch.set_num_threads(1)
    assert parallel == generator.generate_conclusions(prompts, paper.decoding.plain, 0, RowCounts())
    assert len(set(map(tuple, parallel))) > 1
