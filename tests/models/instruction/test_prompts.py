import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from argframe.errors import InputError
from argframe.models.instruction.prompts import read_prompt

FIELDS = ["topic", "premise"]
EXAMPLE = {"topic": "Buses", "premise": "They are full.", "reply": "We need more."}
VALID = {"system": "", "request": "{{{topic}}}: {premise}", "examples": [EXAMPLE], "max_tokens": 9}


def test_a_file_becomes_chat_messages(tmp_path):
    (tmp_path / "prompt.yaml").write_text(yaml.dump(VALID))

    prompt = read_prompt(tmp_path / "prompt.yaml", FIELDS)

    assert prompt.build_messages({"topic": "{premise}", "premise": "Rent rose."}) == [
        {"role": "user", "content": "{Buses}: They are full."},
        {"role": "assistant", "content": "We need more."},
        {"role": "user", "content": "{{premise}}: Rent rose."},
    ]


@given(text=st.text() | st.text("{}!:premise0"))
def test_a_value_is_never_interpreted(prompt, text):
    assert prompt.build_messages({"premise": text})[-1]["content"] == "Premise: " + text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read"),
        ("system: [", "is not valid YAML"),
        ("", "the top level: Input should be a valid dictionary"),
        ({"max_tokens": 0}, "max_tokens: Input should be greater than 0"),
        ({"temperature": 1}, "temperature: Extra inputs"),
        ({"request": "{topic}"}, "request lacks the placeholder 'premise'"),
        ({"request": "{topic} {premise} {frame}"}, "unknown placeholder 'frame'"),
        ({"request": "{topic} {premise} {}"}, "unknown placeholder ''"),
        ({"request": "{topic.__class__} {premise}"}, "unknown placeholder 'topic.__class__'"),
        ({"request": "{topic[0]} {premise}"}, "unknown placeholder 'topic[0]'"),
        ({"request": "{topic:{premise}}"}, "format specification"),
        ({"request": "{topic!r} {premise}"}, "conversion"),
        ({"request": "{topic} {premise} }"}, "Write a literal brace twice"),
        ({"examples": [EXAMPLE, {"topic": "a", "premise": "b"}]}, "example 2 lacks the field 'reply'"),
        ({"examples": [EXAMPLE | {"frame": "a"}]}, "example 1 has the unknown field 'frame'"),
        ({"examples": [EXAMPLE | {"reply": True}]}, "examples/0/reply: Input should be a valid string"),
    ],
)
def test_a_bad_file_is_reported_with_its_cause(content, message, tmp_path):
    path = tmp_path / "prompt.yaml"
    if content is not None:
        path.write_text(content if isinstance(content, str) else yaml.dump(VALID | content))

    with pytest.raises(InputError) as raised:
        read_prompt(path, FIELDS)

    assert str(raised.value).startswith(f"{path}: ")
    assert message in str(raised.value)
