"""A tiny random instruction model with a ChatML template."""

import json

import torch
import transformers as hf
from tokenizers import ByteLevelBPETokenizer

from argframe.locations import locate_resource

SPECIAL_TOKENS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
EOS_ID = 2
CHAT_TEMPLATE = (
    "{% for message in messages %}"
    "{{ '<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>\n' }}"
    "{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
)
CONFIG = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 8,
    "max_position_embeddings": 4096,
    "initializer_range": 0.3,
    "tie_word_embeddings": False,
    "pad_token_id": 0,
    "bos_token_id": 1,
    "eos_token_id": EOS_ID,
}
# Scales the logit of EOS, so that about two thirds of the replies end within 12 tokens.
EOS_GAIN = 6


def build_tiny_chat_model(directory, model_type="llama", **overrides):
    """Save the model in `directory`, and return that. `overrides` are values of its config."""
    bpe = ByteLevelBPETokenizer()
    text = locate_resource("demo/arguments/arguments.csv").read_text(encoding="utf-8")
    bpe.train_from_iterator([text], vocab_size=2000, special_tokens=SPECIAL_TOKENS, show_progress=False)
    trained = json.loads(bpe.to_str())["model"]
    tokenizer = hf.GPT2Tokenizer(
        vocab=trained["vocab"],
        merges=[tuple(merge) for merge in trained["merges"]],
        bos_token="<|im_start|>",
        eos_token="<|im_end|>",
        pad_token="<|endoftext|>",
        chat_template=CHAT_TEMPLATE,
    )
    torch.manual_seed(0)
    config = hf.AutoConfig.for_model(model_type, vocab_size=len(tokenizer), **CONFIG | overrides)
    model = hf.AutoModelForCausalLM.from_config(config)
    model.get_output_embeddings().weight.data[EOS_ID] *= EOS_GAIN
    model.save_pretrained(directory)
    tokenizer.save_pretrained(directory)
    return directory
