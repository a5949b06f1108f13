"""Tiny random models of the `paper` preset's architectures, with tokenizers trained on the demo's text."""

import json

import numpy as np
import torch
import transformers as hf
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer, WordEmbeddings
from sentence_transformers.sentence_transformer.modules.tokenizer import WhitespaceTokenizer
from tiny_chat_model import build_tiny_chat_model
from tokenizers import ByteLevelBPETokenizer

from argframe.locations import locate_resource
from argframe.text import split_words

HIDDEN_SIZE = 16
NLI_LABELS = {"id2label": dict(enumerate(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]))}
ENCODER = {
    "hidden_size": HIDDEN_SIZE,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
}
# At the default of 0.02, every input of so narrow a model gives nearly the same output.
WIDE_INITIALIZATION = {"initializer_range": 0.3}
BART = {
    "d_model": HIDDEN_SIZE,
    **{
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in {"layers": 1, "attention_heads": 2, "ffn_dim": 32}.items()
    },
    "init_std": 0.3,
}
ARCHITECTURES = {
    "generator": "t5",
    "best_generator": "flan-t5",
    "word_vectors": "static",
    "frame_classifier": "roberta",
    "steering_classifier": "bert",
    "conclusion_verifier": "roberta-mnli",
    "stance_classifier": "deberta-mnli",
    "frame_regressor": "roberta",
    "cola_classifier": "bert",
    "gruen_lm": "bert",
    "premise_bertscore": "deberta-mnli",
    "bertscore": "deberta-mnli",
    "unit_classifier": "bert",
    "masked_lm": "roberta",
    "reframer": "bart",
    "gst": "gpt2",
    "entailment": "roberta-mnli",
    "detector": "roberta",
    "edit_verifier": "roberta-mnli",
    "instruction": "chat",
    "similarity": "sentence-bert",
    "meaning_judge": "bart-mnli",
    "fluency_judge": "gpt2",
    "validity_judge": "bart-mnli",
    "relatedness_judge": "sentence-bert",
}


def build_tiny_models(directory):
    """Save the models under `directory`, and return the path for each role."""
    files = ["demo/arguments/arguments.csv", "demo/posts/utterances.jsonl", "frames.yaml"]
    text = " ".join(locate_resource(name).read_text(encoding="utf-8") for name in files)
    vocabulary = sorted(set(split_words(text)))
    for name, (model_class, config, tokenizer) in _describe_transformers(text, vocabulary).items():
        torch.manual_seed(0)
        config.vocab_size = len(tokenizer)
        model_class(config).save_pretrained(directory / name)
        tokenizer.save_pretrained(directory / name)

    build_tiny_chat_model(directory / "chat")
    vectors = np.random.default_rng(0).normal(size=(len(vocabulary), HIDDEN_SIZE)).astype("float32")
    static = WordEmbeddings(WhitespaceTokenizer(vocabulary, stop_words=[]), vectors)
    for name, module in {"static": static, "sentence-bert": Transformer(str(directory / "bert"))}.items():
        SentenceTransformer(modules=[module, Pooling(HIDDEN_SIZE)]).save(
            str(directory / name), create_model_card=False
        )
    return {role: directory / name for role, name in ARCHITECTURES.items()}


def _describe_transformers(text, vocabulary):
    characters = [chr(code) for code in range(33, 127)]
    pieces = [(piece, -5.0) for piece in ["▁", *characters]] + [(f"▁{word}", -3.0) for word in vocabulary]
    t5 = hf.T5Tokenizer(vocab=[("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *pieces], extra_ids=0)
    wordpieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *characters,
        *(f"##{character}" for character in characters),
        *vocabulary,
    ]
    bert = hf.BertTokenizer(
        vocab={piece: index for index, piece in enumerate(dict.fromkeys(wordpieces))}, model_max_length=512
    )
    roberta = hf.RobertaTokenizer(
        **_train_bpe(text, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]), model_max_length=512
    )
    gpt2 = hf.GPT2Tokenizer(**_train_bpe(text, ["<|endoftext|>"]), model_max_length=1024)
    # Like the real DeBERTa tokenizer, it has no maximum length.
    deberta = hf.DebertaTokenizer(**_train_bpe(text, ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"]))

    t5_options = {
        "d_model": HIDDEN_SIZE,
        "d_kv": 8,
        "d_ff": 32,
        "num_layers": 2,
        "num_heads": 2,
        "decoder_start_token_id": 0,
    }
    flan_config = hf.T5Config(**t5_options, feed_forward_proj="gated-gelu", tie_word_embeddings=False)
    gpt2_config = hf.GPT2Config(
        n_embd=HIDDEN_SIZE, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0, **WIDE_INITIALIZATION
    )
    roberta_options = {"max_position_embeddings": 514, **ENCODER, **WIDE_INITIALIZATION}
    attention_options = {
        "relative_attention": True,
        "pos_att_type": ["c2p", "p2c"],
        "position_biased_input": False,
    }
    deberta_config = hf.DebertaConfig(
        pooler_hidden_size=HIDDEN_SIZE, **attention_options, **ENCODER, **WIDE_INITIALIZATION, **NLI_LABELS
    )
    return {
        "t5": (hf.T5ForConditionalGeneration, hf.T5Config(**t5_options), t5),
        "flan-t5": (hf.T5ForConditionalGeneration, flan_config, t5),
        "bert": (hf.BertForMaskedLM, hf.BertConfig(**ENCODER, **WIDE_INITIALIZATION), bert),
        "roberta": (hf.RobertaForMaskedLM, hf.RobertaConfig(**roberta_options), roberta),
        "roberta-mnli": (
            hf.RobertaForSequenceClassification,
            hf.RobertaConfig(**roberta_options, **NLI_LABELS),
            roberta,
        ),
        "deberta-mnli": (hf.DebertaForSequenceClassification, deberta_config, deberta),
        "bart": (hf.BartForConditionalGeneration, hf.BartConfig(**BART), roberta),
        "bart-mnli": (hf.BartForSequenceClassification, hf.BartConfig(**BART, **NLI_LABELS), roberta),
        "gpt2": (hf.GPT2LMHeadModel, gpt2_config, gpt2),
    }


def _train_bpe(text, special_tokens):
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([text], vocab_size=2000, special_tokens=special_tokens, show_progress=False)
    model = json.loads(tokenizer.to_str())["model"]
    return {"vocab": model["vocab"], "merges": [tuple(merge) for merge in model["merges"]]}
