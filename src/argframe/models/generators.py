"""Load a text generator, which is an encoder-decoder or a decoder-only model."""

from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, PreTrainedModel

from argframe.errors import InputError
from argframe.models.loading import Tokenizer, load_decoding_model, load_tokenizer
from argframe.models.settings import Precision


def load_generator_tokenizer(directory: Path) -> Tokenizer:
    """A tokenizer without a pad token, such as GPT-2's, pads with its EOS token."""
    tokenizer = load_tokenizer(directory)
    if tokenizer.eos_token is None:
        raise InputError(f"The tokenizer in {directory} has no eos_token, so a generated text cannot end.")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer


def read_generator_class(directory: Path) -> Any:
    """Return the `AutoModel` class that loads the model in `directory`."""
    try:
        config = AutoConfig.from_pretrained(directory)
    except ValueError as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"The model in {directory} does not load: {cause}") from error
    return AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM


def load_decoding_generator(directory: Path, tokenizer: Tokenizer, precision: Precision) -> PreTrainedModel:
    """Load for incremental decoding, which stops at `tokenizer`'s EOS token, as training targets do."""
    model = load_decoding_model(directory, precision, read_generator_class(directory))
    # The config of a chat model may name another token, or a list of tokens.
    model.config.eos_token_id = tokenizer.eos_token_id
    return model
