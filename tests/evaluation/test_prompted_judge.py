import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.data.judgements import TEXT_COLUMNS, Inference
from argframe.evaluation.judge.prompted import judge_with_model, parse_answer
from argframe.evaluation.judge.records import Verdict
from argframe.locations import locate_resource
from argframe.models.instruction.interface import Reply, build_reply
from argframe.models.instruction.prompts import read_prompt


class ScriptedModel:
    """Like a server without log-probabilities, it has no `score_continuations`."""

    def __init__(self, validity_replies, novelty_replies):
        self.replies = {"valid": validity_replies, "novel": novelty_replies}
        self.messages = []

    def generate_replies(self, prompt, requests):
        self.messages += map(prompt.format_request, requests)
        return self.replies["novel" if "is novel" in prompt.system else "valid"]


def test_verdict_needs_two_usable_replies():
    yes, no = Reply("Yes"), Reply("no.")
    model = ScriptedModel([yes, no, Reply("", "cut"), yes], [no, yes, yes, Reply("Perhaps")])
    assert judge_with_model(model, [Inference(topic="t", premise="p", conclusion="c")] * 4) == [
        Verdict(validity=1, novelty=0, valid=True, novel=False),
        Verdict(validity=0, novelty=1, valid=False, novel=True),
        None,
        None,
    ]


def test_text_stays_within_its_field():
    model = ScriptedModel([Reply("Yes")], [Reply("Yes")])
    judge_with_model(model, [Inference(topic="{premise}", premise="p\nConclusion: x", conclusion="c")])
    expected = ["Topic: {premise}", "Premise: p Conclusion: x", "Conclusion: c"]
    assert [message.splitlines()[:3] for message in model.messages] == [expected] * 2


@pytest.mark.parametrize("text", ["", "No doubt", "Yes and no", "Not valid", "Yesterday", "1"])
def test_other_replies_are_not_answers(text):
    assert parse_answer(build_reply(text)) is None


@given(st.text(' \n.!*"'), st.sampled_from([str.lower, str.upper, str.title]), st.booleans())
def test_answer_ignores_case_and_punctuation(padding, change_case, expected):
    text = padding + change_case("yes" if expected else "no") + padding
    assert parse_answer(build_reply(text)) is expected


@pytest.mark.parametrize("name", ["validity", "novelty"])
def test_prompt_examples_are_balanced_answers(name):
    prompt = read_prompt(locate_resource(f"prompts/{name}.yaml"), TEXT_COLUMNS)
    answers = [parse_answer(Reply(example["reply"])) for example in prompt.examples]
    assert answers.count(True) == answers.count(False) == len(answers) / 2
