import pytest

from argframe.models.classifier import encode_texts
from argframe.models.loading import load_tokenizer
from argframe.models.tokens import encode_text

TEXT = "a </s> b <mask> c [SEP] d <pad> e <|endoftext|>"


@pytest.mark.parametrize("role", ["generator", "reframer", "gst", "gruen_lm", "bertscore"])
def test_literal_control_token_is_encoded_as_text(tiny_models, role):
    tokenizer = load_tokenizer(tiny_models[role])
    ids = encode_text(tokenizer, TEXT)
    assert not set(ids) & set(tokenizer.all_special_ids)
    assert tokenizer.decode(ids).replace(" ", "").lower() == TEXT.replace(" ", "").lower()


@pytest.mark.parametrize("role", ["entailment", "stance_classifier", "cola_classifier"])
def test_classifier_input_encodes_literal_separator_as_text(tiny_models, role):
    tokenizer = load_tokenizer(tiny_models[role])
    assert encode_texts(tokenizer, TEXT, None)["input_ids"].count(tokenizer.sep_token_id) == 1
