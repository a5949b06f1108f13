import random
from types import SimpleNamespace

import pytest
import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoModelForSequenceClassification

from argframe.conclusions.systems.paper.training import ConclusionLoss, Strategies
from argframe.data.frames import TermTable
from argframe.models import losses, trainer
from argframe.models.batching import collate_examples
from argframe.models.checkpoints import Checkpoints
from argframe.models.devices import get_device
from argframe.models.loading import load_inference_model, load_tokenizer, load_training_model
from argframe.models.optimizations import cuda_graphs
from argframe.models.optimizations.cuda_graphs import pad_to_common_shape
from argframe.models.records import HISTORY_FILE, Example, History
from argframe.models.trainer import Trainer, TrainingRun
from argframe.records import read_record
from argframe.row_counts import RowCounts

NO_DROPOUT = {
    "generator": {"dropout_rate": 0.0},
    "best_generator": {"dropout_rate": 0.0},
    "reframer": {"dropout": 0.0},
}


def make_random_examples(count, max_length=40):
    generator = random.Random(0)

    def sample_ids():
        return generator.choices(range(5, 60), k=generator.randint(1, max_length))

    return [
        {"input_ids": sample_ids(), "labels": sample_ids(), "frame": generator.randint(1, 2)}
        for _ in range(count)
    ]


@pytest.fixture
def create_loss(paper):
    def create_loss(model):
        terms = TermTable(counts={1: {7: 3, 9: 1}, 2: {8: 2, 9: 5}})
        counts = torch.arange(model.config.vocab_size, device=get_device()).float()
        return ConclusionLoss(Strategies(terms, 1.0, paper.smoothing), counts)

    return create_loss


@pytest.fixture
def train_generator(tiny_models, paper, create_loss, tmp_path):
    def train_generator(role, examples, options, save_every=600, **changes):
        model = load_training_model(AutoModelForSeq2SeqLM, tiny_models[role], 0, **options)
        changes = {"learning_rate": 1e-3, "batch_size": 7, "max_epochs": 2, "clip_norm": 1.0} | changes
        settings = paper.generator.training.model_copy(update=changes)
        run = TrainingRun(13, "fp32", Checkpoints(tmp_path / "checkpoints", save_every), tmp_path / "model")
        train, dev = Dataset.from_list(examples), Dataset.from_list(examples[:2])
        tokenizer = load_tokenizer(tiny_models[role])
        Trainer(model, tokenizer, create_loss(model), settings, run).fit(train, dev, RowCounts())
        return read_record(run.output / HISTORY_FILE, History).step_losses

    return train_generator


@pytest.fixture
def replays(monkeypatch):
    """The graph id of each replay. Without a GPU, a fake graph runs the pass on its recorded tensors."""
    graph_ids = []
    if torch.cuda.is_available():
        replay = torch.cuda.CUDAGraph.replay
        monkeypatch.setattr(
            torch.cuda.CUDAGraph, "replay", lambda self: graph_ids.append(id(self)) or replay(self)
        )
        return graph_ids

    def record_graph(self, backward, batch):
        [group], loss = self._optimizer.param_groups, torch.zeros(())
        gradients = [weights.grad for weights in group["params"]]

        def replay_graph():
            graph_ids.append(id(loss))
            loss.copy_(backward(batch, self._weight))
            assert all(
                weights.grad is gradient for weights, gradient in zip(group["params"], gradients, strict=True)
            )

        return cuda_graphs._Recording(SimpleNamespace(replay=replay_graph), batch, loss)

    monkeypatch.setattr(torch.cuda, "graph_pool_handle", lambda: None)
    monkeypatch.setattr(cuda_graphs, "get_device", lambda: torch.device("cuda"))
    monkeypatch.setattr(cuda_graphs.Graphs, "_record_graph", record_graph)
    return graph_ids


@pytest.mark.parametrize(("window", "width"), [(1024, 32), (20, 20)])
def test_batch_is_padded_to_common_shape_within_context_length(window, width):
    batch = collate_examples([{"input_ids": [5] * 17, "labels": [6] * 16, "frame": 1}] * 5, 0)
    shapes = {name: values.shape for name, values in pad_to_common_shape(batch, window).items()}
    assert shapes == {"input_ids": (8, width), "attention_mask": (8, width), "labels": (8, 16), "frame": (8,)}


def test_padding_does_not_truncate_beyond_context_length():
    batch = collate_examples([{"input_ids": [5] * 30, "labels": [6] * 30}] * 4, 0)
    torch.testing.assert_close(pad_to_common_shape(batch, 20), batch)


def test_padding_consumes_no_roberta_positions(tiny_models, replays):
    model = AutoModelForSequenceClassification.from_pretrained(
        tiny_models["entailment"], max_position_embeddings=32, ignore_mismatched_sizes=True
    ).to(get_device())
    batch = collate_examples([{"input_ids": [5] * 30}], model.config.pad_token_id)
    graphs = cuda_graphs.Graphs(model, torch.optim.AdamW(model.parameters()))
    logits = graphs.replay_backward(lambda padded, _: model(**padded).logits, batch, 1.0)
    torch.testing.assert_close(logits[:1], model(**batch).logits)


def test_can_record_requires_encoder_decoder_without_checkpointing(tiny_models, replays):
    model = AutoModelForSeq2SeqLM.from_pretrained(tiny_models["reframer"])
    assert cuda_graphs.can_record(model)
    model.activation_checkpointing_enable({"use_reentrant": False})
    assert not cuda_graphs.can_record(model)
    assert not cuda_graphs.can_record(AutoModelForCausalLM.from_pretrained(tiny_models["reframer"]))


def test_can_record_requires_supported_classifier_and_opt_in(tiny_models, replays):
    model, other = (
        AutoModelForSequenceClassification.from_pretrained(tiny_models[role])
        for role in ("entailment", "meaning_judge")
    )
    assert cuda_graphs.can_record(model, as_classifier=True)
    assert not cuda_graphs.can_record(model)
    assert not cuda_graphs.can_record(other, as_classifier=True)
    model.activation_checkpointing_enable({"use_reentrant": False})
    assert not cuda_graphs.can_record(model, as_classifier=True)


@pytest.mark.parametrize("role", NO_DROPOUT)
def test_graph_padding_changes_neither_loss_nor_gradients(tiny_models, create_loss, monkeypatch, role):
    model = load_inference_model(AutoModelForSeq2SeqLM, tiny_models[role], "fp32")
    batch, loss = collate_examples(make_random_examples(5), model.config.pad_token_id), create_loss(model)
    plain = loss(model, batch)
    monkeypatch.setattr(losses, "is_recording", lambda: True)
    padded_batch = pad_to_common_shape(batch, 1024)
    assert len(losses.compute_target_logits(model, padded_batch)[0]) == padded_batch["labels"].numel()
    padded = loss(model, padded_batch)
    torch.testing.assert_close(padded, plain)
    gradients = (torch.autograd.grad(value, list(model.parameters())) for value in (padded, plain))
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("budget", [10_000, 100], ids=["one pass per update", "several"])
@pytest.mark.parametrize("role", NO_DROPOUT)
def test_graphs_preserve_generator_losses(train_generator, replays, monkeypatch, role, budget):
    monkeypatch.setattr(trainer, "get_token_budget", lambda _: budget)
    graphed = train_generator(role, make_random_examples(40), NO_DROPOUT[role])
    assert 1 < len(set(replays)) < len(replays)
    monkeypatch.setattr(trainer, "can_record", lambda *_: False)
    assert graphed == pytest.approx(
        train_generator(role, make_random_examples(40), NO_DROPOUT[role]), abs=1e-3
    )


@pytest.mark.parametrize("targets", [("yes", "no"), (0.25, 1.0)], ids=["classes", "numbers"])
@pytest.mark.parametrize("role", ["cola_classifier", "frame_classifier", "stance_classifier"])
def test_graphs_preserve_classifier_losses(train_on, without_dropout, replays, monkeypatch, role, targets):
    examples = [Example(text="the bus " * n, pair="rent", target=targets[n % 2]) for n in range(20)]

    def train_classifier(name):
        directory = train_on(name, examples, role, epochs=2, learning_rate=1e-3)
        return read_record(directory / HISTORY_FILE, History).step_losses

    graphed = train_classifier("graphed")
    assert 1 < len(set(replays)) < len(replays)
    monkeypatch.setattr(trainer, "can_record", lambda *_: False)
    assert graphed == pytest.approx(train_classifier("plain"), abs=1e-3)


def test_each_replay_samples_new_dropout_from_seed(train_generator, replays):
    first, second = (
        train_generator("generator", make_random_examples(1) * 21, {}, learning_rate=1e-12) for _ in "ab"
    )
    assert len(replays) == 2 * 5
    assert len(set(first)) == 6
    assert first == pytest.approx(second, abs=1e-4)


@pytest.mark.parametrize("role", ["generator", "reframer"])
def test_resumed_training_reproduces_dropout(train_generator, replays, monkeypatch, role):
    uninterrupted, update = train_generator(role, make_random_examples(40), {}), Trainer._update_weights

    def interrupt_at_step_3(self, examples, rate, step):
        if step == 3:
            raise InterruptedError
        return update(self, examples, rate, step)

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(Trainer, "_update_weights", interrupt_at_step_3)
        train_generator(role, make_random_examples(40), {}, save_every=0)
    assert train_generator(role, make_random_examples(40), {}) == pytest.approx(uninterrupted, abs=1e-3)


def test_out_of_memory_disables_graphs_before_reducing_token_budget(
    train_generator, replays, monkeypatch, caplog
):
    expected = train_generator("generator", make_random_examples(40), NO_DROPOUT["generator"])
    replay = cuda_graphs.Graphs.replay_backward

    def raise_after_replay(self, *arguments):
        loss = replay(self, *arguments)
        if len(self._recordings) == 2:
            raise torch.OutOfMemoryError
        return loss

    monkeypatch.setattr(cuda_graphs.Graphs, "replay_backward", raise_after_replay)
    with caplog.at_level("INFO", "argframe"):
        actual = train_generator("generator", make_random_examples(40), NO_DROPOUT["generator"])
    assert [line for line in caplog.messages if "memory" in line] == [
        "out of memory; continuing without CUDA graphs"
    ]
    assert actual == pytest.approx(expected, abs=1e-3)


@pytest.mark.gpu
def test_out_of_memory_during_capture_preserves_losses(train_generator, monkeypatch, caplog):
    expected = train_generator("generator", make_random_examples(40), NO_DROPOUT["generator"])
    recordings, loss = [], ConclusionLoss.__call__

    def overallocate_on_second_capture(self, model, batch):
        value = loss(self, model, batch)
        if losses.is_recording():
            recordings.append(torch.empty(2**42 * len(recordings), device="cuda"))
        return value

    monkeypatch.setattr(ConclusionLoss, "__call__", overallocate_on_second_capture)
    with caplog.at_level("INFO", "argframe"):
        actual = train_generator("generator", make_random_examples(40), NO_DROPOUT["generator"])
    assert "out of memory" in caplog.text
    assert actual == pytest.approx(expected, abs=1e-3)
