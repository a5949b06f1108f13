"""Fine-tune an encoder on labelled examples, and test it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss
from transformers import AutoConfig, AutoModelForSequenceClassification

from argframe.errors import InputError
from argframe.models.batching import IGNORED, Batch, Encoded
from argframe.models.classifier import Classifier, Texts, encode_texts
from argframe.models.encoder_training import load_encoder, load_splits
from argframe.models.records import Example, HeldOutResult
from argframe.models.settings import ClassifierSettings
from argframe.models.trainer import Trainer, TrainingRun
from argframe.records import read_records
from argframe.row_counts import RowCounts

REGRESSION_LABELS = ["value"]


def train_classifier(
    base: Path, train: Path, dev: Path, settings: ClassifierSettings, run: TrainingRun
) -> None:
    """Train a classifier if the targets are class names, or a regressor if they are numbers."""
    labels = _infer_labels(base, train, dev)
    model, tokenizer = load_encoder(
        AutoModelForSequenceClassification, base, labels, settings.max_tokens, run.seed
    )
    row_counts = RowCounts()

    def encode_example(example: Example) -> Encoded:
        encoded = encode_texts(tokenizer, _get_texts(example), None)
        if len(encoded["input_ids"]) > settings.max_tokens:
            row_counts.record_changed(f"cut at {settings.max_tokens} tokens")
            encoded = encode_texts(tokenizer, _get_texts(example), settings.max_tokens)
        target = example.target
        return {**encoded, "labels": labels.index(target) if isinstance(target, str) else target}

    train_set, dev_set = load_splits(
        train, dev, Example, encode_example, row_counts, settings.max_examples, run.seed
    )
    trainer = Trainer(model, tokenizer, _compute_loss, settings.training, run, record_classifier=True)
    trainer.fit(train_set, dev_set, row_counts)


def evaluate_classifier(classifier: Classifier, examples: Sequence[Example]) -> HeldOutResult:
    inputs = [_get_texts(example) for example in examples]
    if classifier.labels == REGRESSION_LABELS:
        values = zip(classifier.predict_values(inputs), examples, strict=True)
        error = fmean(abs(value - float(example.target)) for value, example in values)
        return HeldOutResult(metric="mae", value=error, n=len(examples))
    outcomes = list(
        zip((str(example.target) for example in examples), classifier.predict_labels(inputs), strict=True)
    )
    confusion: dict[str, dict[str, int]] = {}
    for (expected, predicted), count in sorted(Counter(outcomes).items()):
        confusion.setdefault(expected, {})[predicted] = count
    accuracy = 100 * fmean(expected == predicted for expected, predicted in outcomes)
    return HeldOutResult(metric="accuracy", value=accuracy, n=len(examples), confusion=confusion)


def _infer_labels(base: Path, train: Path, dev: Path) -> list[str]:
    targets = {example.target for path in (train, dev) for example in read_records(path, Example)}
    if len(targets) < 2:
        raise InputError(f"{train} has fewer than two different labels. Provide data with at least two.")
    classes = sorted(target for target in targets if isinstance(target, str))
    base_labels = [name.lower() for _, name in sorted(AutoConfig.from_pretrained(base).id2label.items())]
    # A base model that already has these classes, such as an NLI model, keeps its head and label order.
    return (base_labels if set(classes) <= set(base_labels) else classes) if classes else REGRESSION_LABELS


def _get_texts(example: Example) -> Texts:
    return example.text if example.pair is None else (example.text, example.pair)


def _compute_loss(model: nn.Module, batch: Batch) -> Tensor:
    labels = batch["labels"]
    logits = model(**{name: values for name, values in batch.items() if name != "labels"}).logits.float()
    if labels.is_floating_point():
        values = logits.squeeze(-1)
        return mse_loss(values, labels.where(labels != IGNORED, values.detach()), reduction="sum")
    return cross_entropy(logits, labels, reduction="sum")
