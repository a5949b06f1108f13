import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny_chat_model import CHAT_TEMPLATE, SPECIAL_TOKENS
from transformers import AutoTokenizer

from argframe.errors import InputError
from argframe.models.instruction.chat_tokenizer import ChatTokenizer


@pytest.fixture(scope="module")
def chat(chat_model):
    return ChatTokenizer(chat_model)


@pytest.fixture(scope="module")
def stock(chat_model):
    return AutoTokenizer.from_pretrained(chat_model)


def load_with_template(chat_model, directory, template):
    tokenizer = AutoTokenizer.from_pretrained(chat_model)
    tokenizer.chat_template = template
    tokenizer.add_tokens(["<think>"])
    tokenizer.save_pretrained(directory)
    (directory / "config.json").write_bytes((chat_model / "config.json").read_bytes())
    return ChatTokenizer(directory)


@given(text=st.text() | st.text("<|>\n the"))
def test_ordinary_text_is_tokenized_as_by_the_chat_template(chat, stock, prompt, text):
    messages = prompt.build_messages({"premise": text})

    expected = stock.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert chat.encode_messages(messages) == expected


@given(text=st.lists(st.sampled_from([*SPECIAL_TOKENS, "<", "|>", "\n", " rent", "\0"])).map("".join))
def test_control_tokens_in_a_message_stay_text(chat, stock, text):
    messages = [{"role": "user", "content": text}]

    ids = chat.encode_messages(messages)
    [continuation] = chat.encode_continuations(messages, [text])

    assert [token_id for token_id in ids + continuation if token_id < len(SPECIAL_TOKENS)] == [1, 2, 1]
    assert stock.decode(ids) == f"<|im_start|>user\n{text}<|im_end|>\n<|im_start|>assistant\n"
    assert stock.decode(continuation) == text


def test_a_template_token_that_is_not_flagged_as_special_stays_text(chat_model, tmp_path):
    chat = load_with_template(chat_model, tmp_path, CHAT_TEMPLATE + "<think>")

    ids = chat.encode_messages([{"role": "user", "content": "<think>"}])

    assert chat.tokenizer.convert_ids_to_tokens(ids).count("<think>") == 1


def test_an_error_of_the_template_is_reported(chat_model, prompt, tmp_path):
    chat = load_with_template(chat_model, tmp_path, "{{ raise_exception('System role not supported') }}")

    with pytest.raises(InputError, match="rejects the prompt: System role not supported"):
        chat.encode_messages(prompt.build_messages({"premise": "Rent rose."}))
