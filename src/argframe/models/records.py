"""What a training reads and stores besides the model: its examples, its history and its test result."""

from argframe.records import Record
from argframe.row_counts import RowCounts

HISTORY_FILE = "training.json"
ADAPTER_DIRECTORY = "adapter"
"""In a model that was trained with LoRA: the adapter, which its weights already include."""
ADAPTED_FILES = ("config.json", "tokenizer_config.json")
"""The files of a base model that an exported adapter replaces. They hold its labels and maximum length."""
TRAINING_RECORD_FILE = "provenance.json"
"""In an exported adapter: the provenance record of its training."""
FRAME_TERMS_FILE = "frame_terms.json"
"""In the exported adapter of a generator: the term counts by which a generic frame steers it."""
UNMERGED_ADAPTER_DIRECTORY = "unmerged_adapter"
"""Next to a base model's weights: an adapter that loading adds to them."""


class Epoch(Record):
    train_loss: float
    dev_loss: float


class History(Record):
    version: int = 1
    precision: str
    epochs: list[Epoch]
    best_epoch: int
    """The epoch whose weights were saved, counted from 1."""
    examples: RowCounts
    step_losses: list[float] = []


class Example(Record):
    text: str
    pair: str | None = None
    """The second text, for a model that reads two."""
    target: str | float
    """A class name, or a regression target."""


class TaggedExample(Record):
    text: str
    spans: tuple[tuple[int, int], ...]
    """The character ranges whose tokens are positive."""


class HeldOutResult(Record):
    version: int = 1
    metric: str
    """`accuracy`, in percent, or `mae`."""
    value: float
    n: int
    confusion: dict[str, dict[str, int]] = {}
    """Counts by true class, then by predicted class."""
