import pytest

from argframe.models.instruction.prompts import Prompt


@pytest.fixture(scope="session")
def chat_model(tmp_path_factory):
    # Imported here, so that tests without models do not wait for torch.
    from tiny_chat_model import build_tiny_chat_model

    return build_tiny_chat_model(tmp_path_factory.mktemp("chat-model"))


@pytest.fixture(scope="session")
def prompt():
    return Prompt(
        system="Write the conclusion.",
        request="Premise: {premise}",
        examples=[{"premise": "Buses are full.", "reply": "We need more buses."}],
        max_tokens=12,
    )


@pytest.fixture(autouse=True)
def unset_api_key(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
