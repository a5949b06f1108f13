import pytest
from transformers import AutoModelForSeq2SeqLM

from argframe.data.marked import MarkedText
from argframe.errors import InputError
from argframe.models.loading import load_tokenizer
from argframe.models.tokens import add_tags
from argframe.reframing.systems.entrust.model_input import DELIMITER, MARKER, encode_source
from argframe.reframing.systems.entrust.sampling import ReframingSampler
from argframe.reframing.systems.gst.examples import (
    StyledSentence,
    delete_spans,
    perturb_attributes,
    retrieve_attributes,
)
from argframe.row_counts import RowCounts


@pytest.fixture
def model_directory(tiny_models, tmp_path):
    tokenizer = load_tokenizer(tiny_models["reframer"])
    model = AutoModelForSeq2SeqLM.from_pretrained(tiny_models["reframer"])
    add_tags(tokenizer, model, [DELIMITER, MARKER])
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    return tmp_path


def test_each_marked_word_is_wrapped_separately(model_directory):
    tokenizer = load_tokenizer(model_directory)
    ids = encode_source(tokenizer, ["joy", "trust"], "a dire threat, sir", [(2, 13)], 99)
    assert tokenizer.decode(ids) == "<s>joy trust[DELIM]a[SEP] dire[SEP][SEP] threat[SEP], sir</s>"


def test_a_literal_marker_is_encoded_as_text(model_directory):
    tokenizer = load_tokenizer(model_directory)
    ids = encode_source(tokenizer, ["trust"], "bad [SEP] <mask> </s>", [(0, 3)], 99)
    assert tokenizer.decode(ids, skip_special_tokens=True) == "trustbad [SEP] <mask> </s>"


def test_a_text_above_the_context_length_is_rejected(model_directory):
    with pytest.raises(InputError, match="reframer reads 20"):
        encode_source(load_tokenizer(model_directory), ["trust"], "rent " * 30, [], 20)


def test_samples_contain_no_tag_and_a_text_without_spans_is_unchanged(model_directory, paper):
    items = [MarkedText(id="1", text="Fine.", spans=[]), MarkedText(id="2", text="A threat.", spans=[(2, 8)])]
    unchanged, samples = ReframingSampler(model_directory, True, "fp32").sample_reframings(
        items, "trust", paper.sampling, 1, RowCounts()
    )
    assert unchanged == ["Fine."] * 10
    assert len(set(samples)) == 10
    assert not any(tag in text for text in samples for tag in (DELIMITER, MARKER, "<s>", "</s>"))


def test_gst_deletes_retrieves_and_subsamples_attributes(paper):
    corpus = [
        StyledSentence(id="1", attributes=["honest"], content="an answer was given", sentence=""),
        StyledSentence(id="2", attributes=["safe"], content="the road is for bikes", sentence=""),
    ]
    content = delete_spans("A deadly road, sadly.", [(2, 8)])
    assert content == "A road, sadly."
    assert retrieve_attributes([content], corpus) == [["safe"]]
    assert perturb_attributes(["a", "b"], paper.gst.attributes, 1) == ["a", "b"]
    assert len(perturb_attributes(list("abcdefghij"), paper.gst.attributes, 1)) == 7
