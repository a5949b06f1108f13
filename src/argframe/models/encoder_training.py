"""The setup that the training of classifiers and of taggers shares."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from datasets import Dataset
from pydantic import BaseModel
from transformers import PreTrainedModel

from argframe.models.batching import Encoded
from argframe.models.examples import load_examples
from argframe.models.loading import Tokenizer, load_tokenizer, load_training_model
from argframe.row_counts import RowCounts


def load_encoder(
    model_class: Any, base: Path, labels: Sequence[str], max_tokens: int, seed: int
) -> tuple[PreTrainedModel, Tokenizer]:
    """Load `base` with a head for `labels`."""
    tokenizer = load_tokenizer(base)
    # This is saved with the model, so that prediction truncates at the same length as training.
    tokenizer.model_max_length = max_tokens
    model = load_training_model(
        model_class,
        base,
        seed,
        id2label=dict(enumerate(labels)),
        label2id={label: index for index, label in enumerate(labels)},
        ignore_mismatched_sizes=True,
    )
    return model, tokenizer


def load_splits[R: BaseModel](
    train: Path,
    dev: Path,
    record_class: type[R],
    encode: Callable[[R], Encoded],
    row_counts: RowCounts,
    limit: int | None,
    seed: int,
) -> tuple[Dataset, Dataset]:
    """Encode at most `limit` training examples, and a fifth as many dev examples."""
    return (
        load_examples(train, record_class, encode, row_counts, limit=limit, seed=seed),
        load_examples(dev, record_class, encode, row_counts, limit=limit and limit // 5 + 1, seed=seed),
    )
