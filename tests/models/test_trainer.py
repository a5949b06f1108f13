from functools import partial

import pytest
import torch
from transformers import AutoModelForSequenceClassification

from argframe.errors import InputError
from argframe.models import classifier_training
from argframe.models.classifier import Classifier
from argframe.models.classifier_training import evaluate_classifier
from argframe.models.records import HISTORY_FILE, Example, History
from argframe.models.trainer import Trainer
from argframe.records import read_record

CLASSES = [
    Example(text=f"{opening} {word}", target=label)
    for opening in ("the", "a new", "this city and its", "no")
    for word, label in {"rent": "housing", "bus": "transport"}.items()
]
NUMBERS = [example.model_copy(update={"target": float(example.target == "housing")}) for example in CLASSES]


@pytest.fixture
def train(train_on):
    return lambda name, examples=CLASSES, **options: train_on(name, examples, **options)


def test_a_classifier_learns_and_loads_with_plain_transformers(train):
    directory = train("model")
    result = evaluate_classifier(Classifier(directory, "fp32"), CLASSES)
    assert (result.value, result.confusion["housing"]) == (100, {"housing": 4})
    assert AutoModelForSequenceClassification.from_pretrained(directory).config.id2label[1] == "transport"


def test_a_regressor_learns(train, without_dropout):
    assert evaluate_classifier(Classifier(train("model", NUMBERS, epochs=25), "fp32"), NUMBERS).value < 0.25


def test_deberta_trains_in_bf16_and_keeps_its_label_order(train):
    examples = [Example(text="a", pair="b", target=label) for label in ("entailment", "contradiction")]
    directory = train("model", examples, role="stance_classifier", epochs=1, precision="bf16")
    assert Classifier(directory, "fp32").labels == ["contradiction", "neutral", "entailment"]


def test_a_dev_pass_is_no_larger_than_an_update(train, monkeypatch):
    sizes, split_into_passes = [], Trainer._split_into_passes
    monkeypatch.setattr(
        Trainer,
        "_split_into_passes",
        lambda self, examples: sizes.append(len(examples)) or split_into_passes(self, examples),
    )
    train("model", epochs=1)
    assert sorted(sizes) == [2, 2, 3, 3, 3, 3]  # The same 8 examples serve as train and dev.


def test_a_training_clips_its_gradients(train):
    # Clipped to far below Adam's epsilon, they move no weight.
    directory = train("model", clip_norm=1e-15)
    first, *_, last = read_record(directory / HISTORY_FILE, History).epochs
    assert last.dev_loss == pytest.approx(first.dev_loss, abs=1e-3)


def test_averaging_saves_mean_weights_without_changing_updates(train, monkeypatch):
    snapshots, update = [], Trainer._update_weights

    def record_update(self, *arguments):
        loss = update(self, *arguments)
        snapshots.append(self._model.classifier.out_proj.weight.detach().to("cpu", copy=True))
        return loss

    plain = train("plain", epochs=3)
    monkeypatch.setattr(Trainer, "_update_weights", record_update)
    averaged = train("averaged", epochs=3, average_weights=True)
    updates = 3 * read_record(averaged / HISTORY_FILE, History).best_epoch
    saved = AutoModelForSequenceClassification.from_pretrained(averaged).classifier.out_proj.weight
    torch.testing.assert_close(saved, torch.stack(snapshots[:updates]).mean(0))
    assert read_step_losses(averaged) == read_step_losses(plain)


@pytest.mark.parametrize(
    ("saves", "averaged"),
    [(1, False), (3, False), (8, False), (5, True)],
    ids=["first step", "end of an epoch", "within a later one", "with averaging"],
)
def test_a_kill_while_saving_resumes_to_the_same_weights(train, monkeypatch, caplog, saves, averaged):
    train = partial(train, average_weights=averaged)
    uninterrupted = train("uninterrupted", decay_steps=8)
    remaining = [None] * saves

    def interrupt_fsync(descriptor):
        if not remaining:
            raise InterruptedError
        remaining.pop()

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr("os.fsync", interrupt_fsync)
        train("interrupted", decay_steps=8)
    with caplog.at_level("INFO", "argframe"):
        resumed = train("interrupted", decay_steps=8)
    assert f"resuming at step {saves}" in caplog.text
    assert (resumed / "model.safetensors").read_bytes() == (uninterrupted / "model.safetensors").read_bytes()
    assert read_record(resumed / HISTORY_FILE, History) == read_record(uninterrupted / HISTORY_FILE, History)


def read_step_losses(directory):
    return read_record(directory / HISTORY_FILE, History).step_losses


@pytest.mark.parametrize("training", [True, False], ids=["in an update", "on dev"])
def test_retry_on_out_of_memory_preserves_losses(train, without_dropout, monkeypatch, caplog, training):
    unlimited = train("unlimited", epochs=2)
    loss = classifier_training._compute_loss

    def limit_batch_size(model, batch):
        if model.training == training and len(batch["labels"]) > 1:
            raise torch.OutOfMemoryError
        return loss(model, batch)

    monkeypatch.setattr(classifier_training, "_compute_loss", limit_batch_size)
    with caplog.at_level("INFO", "argframe"):
        assert read_step_losses(train("limited", epochs=2)) == pytest.approx(
            read_step_losses(unlimited), abs=1e-3
        )
    assert "out of memory" in caplog.text


def test_gradient_checkpointing_preserves_losses(train, without_dropout):
    recomputed = train("recomputed", epochs=2, gradient_checkpointing=True)
    assert read_step_losses(recomputed) == pytest.approx(
        read_step_losses(train("stored", epochs=2)), abs=1e-3
    )


def test_training_ends_with_the_epoch_in_which_the_rate_reaches_zero(train):
    # Three updates an epoch.
    history = read_record(train("model", epochs=12, decay_steps=4) / HISTORY_FILE, History)
    assert len(history.epochs) == 2


def test_single_label_is_rejected(train):
    with pytest.raises(InputError, match="fewer than two different labels"):
        train("model", CLASSES[:1])


@pytest.mark.cpu
def test_int8_stays_near_fp32(train):
    directory, texts = train("model"), [example.text for example in CLASSES]
    exact, quantized = (
        Classifier(directory, precision).compute_probabilities(texts) for precision in ("fp32", "int8")
    )
    assert quantized != exact
    assert quantized == [pytest.approx(row, abs=0.05) for row in exact]
