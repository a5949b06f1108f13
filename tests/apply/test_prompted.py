"""The few-shot systems through the commands, with no run."""

import json

import pytest
from chat_server import Response, build_completion, serve_chat

from argframe.errors import InputError

QUESTION = [
    "--topic",
    "Rent caps",
    "--premise",
    "Builders leave when rents are capped.",
    "--frame",
    "economic",
]


def test_conclude_answers_without_a_run(argframe, shipped_models):
    result = json.loads(argframe("conclude", *QUESTION, "--system", "prompted"))
    assert (result["system"], result["generic_frame"]) == ("prompted", "Economic")
    assert bool(result["conclusion"]) != bool(result["notes"])


def test_conclude_sends_the_question_to_the_named_server(argframe, shipped_models):
    with serve_chat(lambda _: " Caps cut\nsupply. ") as server:
        result = json.loads(argframe("conclude", *QUESTION, "--model", "mine", "--base-url", server.base_url))
    [request] = server.requests
    assert result["conclusion"] == "Caps cut supply."
    assert request.body["model"] == "mine"
    assert request.text == "Topic: Rent caps\nFrame: economic\nPremise: Builders leave when rents are capped."


def test_a_refusal_is_no_conclusion(argframe, shipped_models):
    with serve_chat(lambda _: build_completion(None, refusal="I cannot")) as server:
        result = json.loads(argframe("conclude", *QUESTION, "--model", "m", "--base-url", server.base_url))
    assert (result["conclusion"], result["notes"]) == ("", ["No conclusion: the model's reply was refused."])


def test_reframe_changes_only_the_span_and_takes_the_users_prompt(argframe, shipped_models, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "{system: '', request: '{span} in {text}', examples: [], max_tokens: 9}"
    )
    with serve_chat(lambda _: '"It is an issue to  all."') as server:
        options = ["--model", "m", "--base-url", server.base_url, "--prompt", "mine.yaml"]
        result = json.loads(argframe("reframe", "It is an [[evil]] to all!", *options))
    assert [message["content"] for message in server.requests[0].body["messages"]] == [
        "evil in It is an [[evil]] to all!"
    ]
    assert result["reframed"] == "It is an issue to all!"


def test_judge_gives_no_verdict_for_an_unusable_reply(argframe, shipped_models, tmp_path):
    (tmp_path / "a.csv").write_text("topic,premise,conclusion\nt,p,clear\nt,p,murky\n")
    with serve_chat(lambda request: "Maybe" if "murky" in request.text else "Yes.") as server:
        printed = argframe("judge", "--input", "a.csv", "--model", "m", "--base-url", server.base_url)
    assert [json.loads(line)["valid"] for line in printed.splitlines()] == [True, None]


def test_a_failed_command_pays_for_no_reply_twice(argframe, shipped_models, tmp_path):
    (tmp_path / "a.csv").write_text(
        "topic,premise\n" + "".join(f"t,premise {index}\n" for index in range(40))
    )
    failures = [Response(400, {"error": {"message": "down"}})]

    def respond(request):
        return failures.pop() if failures and request.text.endswith("premise 35") else "A claim"

    with serve_chat(respond) as server:
        command = [
            "conclude",
            "--input",
            "a.csv",
            "-o",
            "b.jsonl",
            "--model",
            "m",
            "--base-url",
            server.base_url,
        ]
        with pytest.raises(InputError, match="400"):
            argframe(*command)
        argframe(*command)
    assert len(server.requests) == 41
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.jsonl"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--base-url", "http://127.0.0.1:9/v1"], "needs --model"),
        (["--model", "m", "--base-url", "http://u:secret@127.0.0.1:9"], "^(?!.*secret).*no credentials"),
        (["--model", "m", "--system", "baseline-lead"], "has no instruction model"),
        (["--prompt", "absent.yaml"], "absent.yaml"),
    ],
)
def test_bad_model_options_are_refused(argframe, shipped_models, options, message):
    with pytest.raises(InputError, match=message):
        argframe("conclude", *QUESTION, *options)
