"""Fine-tune the reframer on the parallel corpus (section 3.1)."""

from pathlib import Path

from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from argframe.models.batching import Batch, Encoded
from argframe.models.examples import load_examples
from argframe.models.loading import get_context_length, load_tokenizer, load_training_model
from argframe.models.losses import compute_smoothed_cross_entropy, compute_target_logits
from argframe.models.tokens import add_tags
from argframe.models.trainer import Trainer, TrainingRun
from argframe.reframing.records import Pair
from argframe.reframing.settings import ReframerSettings
from argframe.reframing.systems.entrust.model_input import DELIMITER, MARKER, encode_source, encode_target
from argframe.row_counts import RowCounts


def train_reframer(
    base: Path, train: Path, dev: Path, markers: bool, settings: ReframerSettings, run: TrainingRun
) -> None:
    tokenizer = load_tokenizer(base)
    model = load_training_model(AutoModelForSeq2SeqLM, base, run.seed)
    add_tags(tokenizer, model, [DELIMITER, MARKER])
    row_counts = RowCounts()

    def encode_pair(pair: Pair) -> Encoded:
        spans = [swap.span for swap in pair.swaps] if markers else []
        return {
            "input_ids": encode_source(
                tokenizer, pair.emotions, pair.source, spans, get_context_length(model, tokenizer)
            ),
            "labels": encode_target(tokenizer, pair.target),
        }

    def compute_loss(network: nn.Module, batch: Batch) -> Tensor:
        return compute_smoothed_cross_entropy(
            *compute_target_logits(network, batch), settings.label_smoothing
        ).sum()

    limit = settings.max_examples
    train_set = load_examples(train, Pair, encode_pair, row_counts, limit=limit, seed=run.seed)
    dev_set = load_examples(
        dev, Pair, encode_pair, row_counts, limit=limit and limit // 10 + 1, seed=run.seed
    )
    Trainer(model, tokenizer, compute_loss, settings.training, run).fit(train_set, dev_set, row_counts)
