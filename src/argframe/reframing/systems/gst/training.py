"""Fine-tune GST's language model."""

from pathlib import Path

from torch import Tensor, nn
from transformers import AutoModelForCausalLM

from argframe.models.batching import IGNORED, Batch, Encoded
from argframe.models.causal_lm import compute_next_token_losses
from argframe.models.examples import load_examples
from argframe.models.loading import get_context_length, load_tokenizer, load_training_model
from argframe.models.settings import TrainingSettings
from argframe.models.tokens import add_tags, encode_text
from argframe.models.trainer import Trainer, TrainingRun
from argframe.reframing.settings import AttributeSettings
from argframe.reframing.systems.gst.examples import StyledSentence, perturb_attributes
from argframe.reframing.systems.gst.model_input import TAGS, encode_gst_prompt
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed


def train_gst(
    base: Path,
    train: Path,
    dev: Path,
    attribute_settings: AttributeSettings,
    limit: int | None,
    settings: TrainingSettings,
    run: TrainingRun,
) -> None:
    tokenizer = load_tokenizer(base)
    tokenizer.pad_token = tokenizer.eos_token
    model = load_training_model(AutoModelForCausalLM, base, run.seed)
    add_tags(tokenizer, model, TAGS)
    row_counts = RowCounts()

    def encode_sentence(item: StyledSentence) -> Encoded:
        attributes = perturb_attributes(item.attributes, attribute_settings, derive_seed(run.seed, item.id))
        sentence = encode_text(tokenizer, item.sentence)
        prompt = encode_gst_prompt(
            tokenizer, attributes, item.content, get_context_length(model, tokenizer) - len(sentence)
        )
        labels = [IGNORED] * (len(prompt) - 1) + [*sentence, tokenizer.eos_token_id]
        return {"input_ids": prompt + sentence, "labels": labels}

    train_set = load_examples(train, StyledSentence, encode_sentence, row_counts, limit=limit, seed=run.seed)
    dev_set = load_examples(
        dev, StyledSentence, encode_sentence, row_counts, limit=limit and limit // 10 + 1, seed=run.seed
    )
    Trainer(model, tokenizer, _compute_loss, settings, run).fit(train_set, dev_set, row_counts)


def _compute_loss(model: nn.Module, batch: Batch) -> Tensor:
    return compute_next_token_losses(model, batch).sum()
