import json
import shutil
from itertools import count, islice

import pytest
from project import FRAMED, read_rows
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from argframe.apply import Concluder, Question
from argframe.apply.concluder import BLOCK_SIZE, select_paper_system
from argframe.apply.conclusion_models import explain_candidates
from argframe.apply.model_options import DEMO_NOTE
from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.registry import describe_paper_system
from argframe.conclusions.reranking import Weight, Weights
from argframe.errors import InputError

TOPIC, PREMISE = "Rent control", "Capped rents keep families in their homes. They also deter builders."


@pytest.fixture(scope="module")
def concluder(finished):
    return Concluder(finished.results)


@pytest.mark.cpu  # The workflow ran on a CPU, and a GPU breaks ties between tokens differently.
@pytest.mark.parametrize("system", ["best", "no-frame", FRAMED, f"{FRAMED}+frame-rerank"])
def test_the_command_reproduces_the_workflow_outputs(finished, argframe, system):
    arguments = finished.results / "data/arguments/test.jsonl"
    printed = argframe("conclude", "--from", finished.results, "--system", system, "--input", arguments)
    stored = (finished.results / f"conclusions/outputs/test/{system}.jsonl").read_text()
    actual, expected = (
        [(record["id"], record["conclusion"]) for record in map(json.loads, lines.splitlines())]
        for lines in (printed, stored)
    )
    assert actual == expected
    assert len({conclusion for _, conclusion in actual}) > 1


def test_a_frame_is_a_number_a_name_or_a_free_label(concluder):
    by_number, by_name = concluder.conclude(TOPIC, PREMISE, [9, "health and safety"])
    [free] = concluder.conclude(TOPIC, PREMISE, "tenants")
    assert by_number == by_name
    assert (by_number.generic_frame, free.frame) == ("Health and safety", "tenants")
    assert free.conclusion == free.candidates[0].text


def test_best_is_the_default_unless_the_run_lacks_it(concluder, rerun):
    assert concluder.system == "best"
    shutil.rmtree(rerun.results / "models/generators/best")
    assert Concluder(rerun.results).system == f"{FRAMED}+frame-rerank"


def test_a_demo_run_notes_its_toy_models_even_with_the_shipped_verifier(rerun):
    saved_config = rerun.results / "config.yaml"
    saved_config.write_text(saved_config.read_text().replace("preset: paper", "preset: demo"))
    assert Concluder(rerun.results).notes == [DEMO_NOTE]
    shutil.rmtree(rerun.results / "models/conclusion_verifier")
    assert Concluder(rerun.results).notes == [
        DEMO_NOTE,
        "The run lacks models/conclusion_verifier, so the shipped ones are used.",
    ]


def test_novelty_weights_new_words_and_is_valid_only_for_best(finished):
    def compute_merits(novelty):
        [result] = Concluder(finished.results, novelty=novelty).conclude(TOPIC, PREMISE, "tenants")
        return {
            candidate.text: (candidate.merit, candidate.scores["new_words"])
            for candidate in result.candidates
        }

    plain, novel = compute_merits(0), compute_merits(2)
    shared = [text for text in plain.keys() & novel.keys() if plain[text][1]]
    assert shared
    assert [novel[text][0] for text in shared] == pytest.approx(
        [plain[text][0] + 2 * plain[text][1] for text in shared]
    )
    for system, novelty in [("no-frame", 0.1), ("best", -1), ("best", float("nan"))]:
        with pytest.raises(InputError, match="novelty must be"):
            Concluder(finished.results, system, novelty=novelty)


def test_the_most_probable_frames_are_suggested_by_default(concluder):
    suggested = concluder.conclude(TOPIC, PREMISE)
    probabilities = [result.frame_probability for result in suggested]
    assert len({result.frame for result in suggested}) == 3
    assert probabilities == sorted(probabilities, reverse=True)


def relabel_arguments(run, get_label):
    for file in run.results.glob("data/arguments/*.jsonl"):
        file.write_text(
            "".join(
                json.dumps(row | {"frame": get_label(index)}) + "\n"
                for index, row in enumerate(read_rows(file))
            )
        )


def test_a_run_without_labels_suggests_no_frame(rerun):
    relabel_arguments(rerun, lambda _: "")
    assert [result.frame for result in Concluder(rerun.results).conclude(TOPIC, PREMISE)] == [None]


def test_user_defined_frame_codes_are_not_parsed_as_generic_frames(rerun, argframe):
    relabel_arguments(rerun, lambda row: ["3", "20"][row % 2])
    arguments = ["--topic", TOPIC, "--premise", PREMISE, "--frame=3", "--frame=20", "--frame=1"]
    printed = argframe("conclude", "--from", rerun.results, *arguments)
    assert [json.loads(line)["frame"] for line in printed.splitlines()] == ["3", "20", "economic"]


def test_a_truncated_premise_and_an_unused_frame_get_notes(finished):
    concluder = Concluder(finished.results, "no-frame")
    [short], [long] = (concluder.conclude(TOPIC, text) for text in ("Rents rise.", PREMISE * 40))
    assert (short.notes, short.frame) == ([], None)
    assert "read only its beginning" in long.notes[0]
    assert "takes no frame" in concluder.conclude(TOPIC, "Rents rise.", "morality")[0].notes[0]


def test_an_infinite_iterator_is_consumed_in_blocks(finished):
    numbers = count()
    questions = (Question(topic=TOPIC, premise=f"Rents rose {number} times.") for number in numbers)
    assert len(list(islice(Concluder(finished.results, "no-frame").conclude_all(questions), 2))) == 2
    assert next(numbers) == BLOCK_SIZE


def test_shares_are_merit_terms_minus_their_mean():
    weights = Weights(scores={"a": Weight(weight=2, scale=4), "b": Weight(weight=-1, scale=1)})
    pool = [
        ScoredCandidate(text="x", scores={"a": 4, "b": 1}),
        ScoredCandidate(text="y", scores={"a": 3, "b": 0}),
    ]
    best, other = explain_candidates(pool, weights)
    assert (best.text, best.merit, best.shares) == ("y", 1.5, {"a": -0.25, "b": 0.5})
    assert (other.merit, other.shares) == (1, {"a": 0.25, "b": -0.5})


def test_the_selected_paper_system_takes_a_frame_and_scores_highest_on_omega():
    scores = {"no-frame+rerank": 40, "genFConcl+rerank": 35, "specF+rerank": 20, "specF+frame-rerank": 21}
    assert select_paper_system(list(map(describe_paper_system, scores)), scores).name == "specF+frame-rerank"
    specs = [describe_paper_system(name) for name in ("no-frame", "genFPrem", "genFConcl")]
    assert select_paper_system(specs, {}).name == "genFConcl"


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ((" ", PREMISE), "the topic is empty"),
        ((TOPIC, "x" * 10_001), "the premise has 10,001 characters, and the limit is 10,000"),
        ((TOPIC, PREMISE, [16]), "there is no frame 16"),
        ((TOPIC, "caf\udce9"), "the premise is not UTF-8, at character 4"),
    ],
)
def test_a_bad_question_is_rejected(concluder, question, message):
    with pytest.raises(InputError, match=message):
        concluder.conclude(*question)


def test_a_missing_model_names_the_command_that_builds_it(rerun):
    shutil.rmtree(rerun.results / "models/generators/no-frame")
    with pytest.raises(InputError, match="Build with: ") as error:
        Concluder(rerun.results, "no-frame")
    command = str(error.value).partition("Build with: ")[2].split()
    # The command uses the run's saved settings, not those of config.yaml.
    rerun.configure(name="another", split={"seed": 2})
    plan = rerun.run(*command, "--dry-run")
    assert "train_generator" in plan
    assert "split_arguments" not in plan


@pytest.mark.parametrize("model", [f"generators/{FRAMED}", "generators/best", "reframers/markers"])
def test_checkpoints_load_with_plain_transformers(finished, model):
    directory = finished.results / "models" / model
    inputs = AutoTokenizer.from_pretrained(directory)(PREMISE, return_tensors="pt")
    loaded, loading_info = AutoModelForSeq2SeqLM.from_pretrained(directory, output_loading_info=True)
    assert not loading_info["missing_keys"]
    assert loaded.generate(**inputs, min_new_tokens=3, max_new_tokens=3).shape == (1, 4)
