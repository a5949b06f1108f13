"""Fine-tune an encoder to tag the tokens inside marked spans."""

from collections.abc import Sequence
from pathlib import Path

from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import AutoModelForTokenClassification

from argframe.models.batching import IGNORED, Batch, Encoded
from argframe.models.encoder_training import load_encoder, load_splits
from argframe.models.records import TaggedExample
from argframe.models.settings import ClassifierSettings
from argframe.models.tagger import Offsets, encode_windows
from argframe.models.trainer import Trainer, TrainingRun
from argframe.row_counts import RowCounts

LABELS = ("unmarked", "marked")


def train_tagger(base: Path, train: Path, dev: Path, settings: ClassifierSettings, run: TrainingRun) -> None:
    model, tokenizer = load_encoder(
        AutoModelForTokenClassification, base, LABELS, settings.max_tokens, run.seed
    )
    row_counts = RowCounts()

    def encode_example(example: TaggedExample) -> Encoded:
        first, *others = encode_windows(tokenizer, example.text, settings.max_tokens)
        row_counts.record_changed(f"cut at {settings.max_tokens} tokens", bool(others))
        return {"input_ids": first.input_ids, "labels": label_tokens(first.offsets, example.spans)}

    train_set, dev_set = load_splits(
        train, dev, TaggedExample, encode_example, row_counts, settings.max_examples, run.seed
    )
    Trainer(model, tokenizer, _compute_loss, settings.training, run).fit(train_set, dev_set, row_counts)


def label_tokens(offsets: Sequence[Offsets], spans: Sequence[Offsets]) -> list[int]:
    """1 for a token that overlaps a span, 0 for any other, and `IGNORED` for a special token."""
    return [
        int(any(start < last and first < end for first, last in spans)) if start < end else IGNORED
        for start, end in offsets
    ]


def _compute_loss(model: nn.Module, batch: Batch) -> Tensor:
    logits = model(input_ids=batch["input_ids"], attention_mask=batch["attention_mask"]).logits
    return cross_entropy(logits.float().flatten(0, 1), batch["labels"].flatten(), reduction="sum")
