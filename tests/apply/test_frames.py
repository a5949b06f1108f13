"""`frames`, and `conclude` under several frames, with no run."""

import json

import pytest

from argframe.apply import Concluder, FrameClassifier, Question
from argframe.conclusions.records import GeneratedCandidates
from argframe.conclusions.systems.consensus.generation import CandidateGenerator
from argframe.errors import InputError
from argframe.models.classifier import Classifier

TOPIC, PREMISE = "Rent caps", "Builders leave. Families suffer."
FRAME_PROBABILITIES = {
    "Builders leave.": {"economic": 0.9, "morality": 0.09, "political": 0.01, "other": 0.0},
    "Families suffer.": {"economic": 0.1, "morality": 0.5, "political": 0.0, "other": 0.4},
}
FAITHFULNESS = {"Caps deter builders": 0.99, "The caps deter builders!": 0.99, "Caps hurt families": 0.99}


@pytest.fixture
def samples(shipped_models, monkeypatch):
    """The generator's samples under every frame, which a test may change."""
    texts = ["Builders deter caps"] * 4 + [
        "Caps deter builders",
        "The caps deter builders!",
        "Caps hurt families",
    ]

    def compute_probabilities(self, inputs):
        return [
            {"entailment": FAITHFULNESS.get(item[1], 0.01)}
            if isinstance(item, tuple)
            else FRAME_PROBABILITIES.get(item, {})
            for item in inputs
        ]

    def generate_candidates(self, prompts, *_):
        return [GeneratedCandidates(id=prompt.id, searched=[], sampled=texts) for prompt in prompts]

    monkeypatch.setattr(Classifier, "compute_probabilities", compute_probabilities)
    monkeypatch.setattr(CandidateGenerator, "generate_candidates", generate_candidates)
    return texts


def test_conclude_without_a_run_is_best_under_the_three_likeliest_frames(argframe, shipped_models):
    printed = argframe("conclude", "--topic", TOPIC, "--premise", PREMISE)
    results = [json.loads(line) for line in printed.splitlines()]
    assert [result["system"] for result in results] == ["best"] * 3
    likeliest = [name for name in FrameClassifier().classify(PREMISE).probabilities if name != "Other"]
    assert [result["generic_frame"] for result in results] == likeliest[:3]


def test_no_sentence_answers_two_frames(samples):
    results = Concluder().conclude(TOPIC, PREMISE, ["economic", "morality", "tenants", "Economic"])
    assert [(result.conclusion, result.notes) for result in results] == [
        ("Caps deter builders", []),
        ("Caps hurt families", []),
        ("", ["No conclusion: the only one found is that under economic."]),
        ("Caps deter builders", []),
    ]
    assert results[1].candidates[0].text == "Caps hurt families"


def test_no_sentence_answers_two_frames_in_distant_rows(samples):
    first, last = (Question(topic=TOPIC, premise=PREMISE, frames=[frame]) for frame in ("costs", "ethics"))
    others = [Question(topic=str(index), premise=PREMISE, frames=["ethics"]) for index in range(40)]
    texts = [result.conclusion for result in Concluder().conclude_all([first, *others, last])]
    assert texts == ["Caps deter builders"] * 41 + ["Caps hurt families"]


def test_an_unsuitable_frame_gets_a_note_with_its_fit(samples):
    economic, political = Concluder().conclude(TOPIC, PREMISE, [1, "political"])
    assert (economic.frame_fit, economic.frame_probability, economic.notes) == (0.5, None, [])
    assert political.notes == ["This frame does not suit the premise: its fit is 0.5%."]


def test_a_conclusion_that_the_verifier_rejects_gets_a_note(samples):
    samples[:] = ["Builders deter caps"]
    [result] = Concluder().conclude(TOPIC, PREMISE, "costs")
    assert result.conclusion == "Builders deter caps"
    assert result.notes == ["No candidate passed the verifier, so this may not follow from the premise."]


def test_frames_gives_the_mean_over_the_sentences_and_keeps_ids(samples, argframe, tmp_path):
    (tmp_path / "a.csv").write_text(f"ID;Text\nb;{PREMISE}\n\na;Families suffer.\n")
    first, second = map(json.loads, argframe("frames", "--input", "a.csv").splitlines())
    assert [(row["id"], row["frame"]) for row in (first, second)] == [("b", "Economic"), ("a", "Morality")]
    assert list(first["probabilities"]) == ["Economic", "Morality", "Other", "Political"]
    assert list(first["probabilities"].values()) == pytest.approx([0.5, 0.295, 0.2, 0.005])


@pytest.mark.parametrize(
    ("text", "message"), [(" ", "is empty"), ("x" * 100_001, "has 100,001 characters")], ids=["empty", "long"]
)
def test_a_bad_text_is_rejected(text, message):
    with pytest.raises(InputError, match=f"text 2: the text {message}"):
        list(FrameClassifier().classify_all(["Rents rise.", text]))
