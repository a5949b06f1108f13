import pytest
from transformers import AutoModelForSeq2SeqLM

from argframe.conclusions.model_input import TAGS, Prompt, encode_source
from argframe.conclusions.variants import Variant, get_previous_step
from argframe.data.arguments import FramedArgument
from argframe.models.loading import load_tokenizer
from argframe.models.tokens import add_tags
from argframe.row_counts import RowCounts

ARGUMENT = FramedArgument(
    id="1",
    topic="tolls",
    premise="shops gain",
    conclusion="tolls work",
    stance="pro",
    frame="trade",
    mapped_frame=1,
    conclusion_frame=7,
    premise_frame=13,
)


@pytest.fixture
def tokenizer(tiny_models):
    tokenizer = load_tokenizer(tiny_models["generator"])
    add_tags(tokenizer, AutoModelForSeq2SeqLM.from_pretrained(tiny_models["generator"]), TAGS)
    return tokenizer


@pytest.mark.parametrize(
    ("variant", "blocks", "frame"),
    [
        ("no-frame", "", None),
        ("specF", "[Fis] trade [/Fis]", None),
        ("genFPrem", "[Fgi] politics [/Fgi]", 13),
        ("genFArg+genFConcl", "[Fgm] cost economics [/Fgm] [Fgi] crime punishment [/Fgi]", 1),
    ],
)
def test_input_contains_frame_blocks_of_variant(tokenizer, paper, variant, blocks, frame):
    prompt = Prompt.from_argument(ARGUMENT, Variant.from_name(variant))
    text = tokenizer.decode(encode_source(tokenizer, prompt, paper.generator.lengths, RowCounts()))
    assert text.replace(" ", "") == f"summarize [T] tolls [/T] {blocks}: shops gain</s>".replace(" ", "")
    assert prompt.generic_frame == frame


def test_long_premise_is_truncated_and_counted(tokenizer, paper):
    row_counts = RowCounts()
    ids = encode_source(
        tokenizer, Prompt("1", "t", "rent " * 200, label="l"), paper.generator.lengths, row_counts
    )
    assert (len(ids), ids[-1]) == (132, tokenizer.eos_token_id)
    assert row_counts.changed == {"premise cut at 132 tokens": 1}


def test_literal_tag_in_premise_is_encoded_as_text(tokenizer, paper):
    ids = encode_source(tokenizer, Prompt("1", "t", "a [/T] b"), paper.generator.lengths, RowCounts())
    assert ids.count(tokenizer.convert_tokens_to_ids("[/T]")) == 1


def test_variant_name_round_trips(paper):
    for variant in paper.variants:
        assert Variant.from_name(variant.name) == variant.model_copy(update={"rerank": ()})


def test_previous_step_follows_table_3():
    assert get_previous_step("specF+smoothing+frame-rerank") == "specF+smoothing"
    assert get_previous_step("specF+smoothing") == "specF"
    assert get_previous_step("specF+genFArg") is None
