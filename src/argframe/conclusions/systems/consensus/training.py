"""Fine-tune `best`'s generator, with plain cross-entropy on the conclusion's tokens."""

from pathlib import Path

from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from argframe.conclusions.model_input import encode_target
from argframe.conclusions.settings import GeneratorSettings
from argframe.conclusions.systems.consensus.model_input import InstructionEncoder, build_prompt
from argframe.data.arguments import Argument
from argframe.models.batching import IGNORED, Batch, Encoded
from argframe.models.causal_lm import compute_next_token_losses
from argframe.models.examples import load_examples
from argframe.models.generators import load_generator_tokenizer, read_generator_class
from argframe.models.loading import load_training_model
from argframe.models.losses import compute_target_logits
from argframe.models.trainer import Trainer, TrainingRun
from argframe.row_counts import RowCounts


def train_best_generator(
    base: Path, train: Path, dev: Path, settings: GeneratorSettings, run: TrainingRun
) -> None:
    tokenizer = load_generator_tokenizer(base)
    model = load_training_model(read_generator_class(base), base, run.seed)
    instructions, row_counts = InstructionEncoder(model, tokenizer, settings.lengths), RowCounts()
    build_example, objective = (
        (_build_seq2seq_example, _compute_seq2seq_loss)
        if model.config.is_encoder_decoder
        else (_build_causal_example, _compute_causal_loss)
    )

    def encode_argument(argument: Argument) -> Encoded:
        return build_example(
            instructions.encode_prompt(build_prompt(argument), row_counts),
            encode_target(tokenizer, argument.conclusion, settings.lengths, row_counts),
        )

    train_set, dev_set = (load_examples(path, Argument, encode_argument, row_counts) for path in (train, dev))
    Trainer(model, tokenizer, objective, settings.training, run).fit(train_set, dev_set, row_counts)


def _build_seq2seq_example(source: list[int], target: list[int]) -> Encoded:
    return {"input_ids": source, "labels": target}


def _compute_seq2seq_loss(model: nn.Module, batch: Batch) -> Tensor:
    return cross_entropy(*compute_target_logits(model, batch), reduction="sum")


def _build_causal_example(source: list[int], target: list[int]) -> Encoded:
    """A position's label is the next token, if that belongs to `target`."""
    return {"input_ids": source + target[:-1], "labels": [IGNORED] * (len(source) - 1) + target}


def _compute_causal_loss(model: nn.Module, batch: Batch) -> Tensor:
    return compute_next_token_losses(model, batch).sum()
