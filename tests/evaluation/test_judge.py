import csv
import json
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.data.arguments import Argument
from argframe.data.judgements import LabelledInference, read_judgements
from argframe.errors import InputError
from argframe.evaluation.judge.calibration import (
    FEATURES,
    compute_features,
    compute_verdict,
    fit_calibration,
    measure_accuracy,
)
from argframe.evaluation.judge.examples import (
    build_tuning_examples,
    hash_premise,
    join_conclusions,
    read_held_out_examples,
    sample_key_point_pairs,
)
from argframe.evaluation.judge.records import Calibration, Rule
from argframe.evaluation.judge.signals import measure_new_content
from argframe.locations import locate_resource
from argframe.records import read_record


def make_example(entailment, new, valid, novel):
    labels = LabelledInference(topic="t", premise="p", conclusion="c", valid=valid, novel=novel)
    constants = {"contradiction": 0, "reverse_contradiction": 0, "relatedness": 0.5, "topic_similarity": 0.5}
    return labels, constants | {"entailment": entailment, "total_new_content": new}


def read_bundled_rows(name):
    with locate_resource(f"judge/{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_entailment_log_odds_are_those_of_the_softmax():
    # p(entailment), p(neutral) and p(contradiction) are 0.6, 0.1 and 0.3.
    signals = {"entailment": math.log(6), "contradiction": math.log(3), "relatedness": 1}
    assert compute_features(signals)["entailment_log_odds"] == pytest.approx(math.log(0.6 / 0.4))


def test_stored_calibration_may_weight_features_that_are_not_fitted():
    calibration = Calibration(
        version=1,
        valid=Rule(bias=1, weights={"clear_contradiction": -1, "relatedness": 2}),
        novel=Rule(bias=0, weights={"new_content": 2 * math.log(3)}),
    )
    signals = {"entailment": 0, "contradiction": 2, "relatedness": 0.5, "new_content": 0.5}
    verdict = compute_verdict(signals, calibration)
    assert (verdict.validity, verdict.novelty) == pytest.approx((0.5, 0.75))


def test_new_content_is_the_mean_distance_to_the_nearest_word():
    vectors = {"bus": np.array([1, 0]), "tram": np.array([0.8, 0.6]), "tax": np.array([0, 1])}
    assert measure_new_content({"bus"}, {"bus", "tram", "tax", "unknown"}, vectors) == pytest.approx(
        (0 + 0.2 + 1 + 1) / 4
    )
    assert measure_new_content({"bus"}, set(), vectors) == 0


def test_judge_learns_each_aspect_and_accuracy_skips_missing_labels():
    fitted = fit_calibration([make_example(e, n, e > 0, n > 0.5) for e in (-3, 3) for n in (0.1, 0.9)])
    verdict = compute_verdict(make_example(2, 0.2, None, None)[1], fitted)
    assert (verdict.valid, verdict.novel, verdict.metrics["both"]) == (True, False, 0)
    tests = [
        make_example(e, 0, valid, True)
        for e, valid in [(3, True), (3, True), (-3, True), (-3, False), (3, None)]
    ]
    valid, novel = (measure_accuracy(tests, fitted, aspect, "", "") for aspect in ("valid", "novel"))
    # Recall is 2/3 and 1, and F1 is 4/5 and 2/3.
    assert (valid.balanced_accuracy, valid.macro_f1, valid.n) == pytest.approx((250 / 3, 220 / 3, 4))
    assert novel.macro_f1 is None


def test_labels_of_one_class_are_rejected():
    with pytest.raises(InputError, match="both novel and not novel"):
        fit_calibration([make_example(1, 1, True, True), make_example(0, 1, False, True)])


def test_held_out_examples_are_balanced_and_disjoint_from_tuning():
    [held_out] = read_held_out_examples([]).values()
    assert list(Counter((example.valid, example.novel) for example in held_out).values()) == [27] * 4
    assert not {example.topic for example in held_out} & {
        example.topic for example in build_tuning_examples([], 0, 0)
    }


def test_webis_examples_have_every_label_and_share_no_argument():
    tuning, held_out = map(read_bundled_rows, ["webis-tuning", "webis-set-aside"])
    for rows in tuning, held_out:
        assert len({(row["validity"], row["novelty"]) for row in rows}) == 4
    assert not {row["id"] for row in tuning} & {row["id"] for row in held_out}


def test_conclusions_are_joined_by_id_and_premise(tmp_path):
    digest = hash_premise(': "Buses are slow."')
    (tmp_path / "a.csv").write_text(
        "id,premise_hash,conclusion,validity,novelty\n"
        f"1,{digest},,1,-1\n1,{digest},Trams are cheap,-1,1\n"
        f"2,{digest},Reused id,1,1\n3,{digest},Absent,1,1\n"
    )
    arguments = [
        Argument(id=key, topic="Trams", premise=premise, conclusion="Build trams", stance=None, frame="")
        for key, premise in [("1", "Buses are slow"), ("2", "Buses are fast")]
    ]
    shared = {"topic": "Trams", "premise": "Buses are slow"}
    assert join_conclusions(tmp_path / "a.csv", arguments) == [
        LabelledInference(conclusion="Build trams", valid=True, novel=False, **shared),
        LabelledInference(conclusion="Trams are cheap", valid=False, novel=True, **shared),
    ]


@given(st.permutations(range(12)), st.sampled_from([(0, 0, 0), (1, 1, 0), (6, 4, 2), (90, 4, 8)]))
def test_key_point_sample_has_two_matches_per_non_match_in_any_order(order, counts):
    count, match_count, non_match_count = counts
    pairs = [
        LabelledInference(topic="t", premise=str(index), conclusion="c", valid=index < 4, novel=None)
        for index in range(12)
    ]
    sample = sample_key_point_pairs([pairs[index] for index in order], count, seed=1)
    assert [pair.valid for pair in sample] == [True] * match_count + [False] * non_match_count
    assert sample == sample_key_point_pairs(pairs, count, seed=1)


def test_the_shared_tasks_format_is_read(tmp_path):
    header = "topic,Premise,Conclusion,Validity,Validity-Confidence,Novelty,Novelty-Confidence\n"
    (tmp_path / "a.csv").write_text(
        f"{header}t,p,c,1,confident,-1,majority\nt,p,d,0,defeasible,1.0,majority\n"
    )
    assert [(example.valid, example.novel) for example in read_judgements(tmp_path / "a.csv")] == [
        (True, False),
        (None, True),
    ]


def test_judge_command_matches_workflow_verdicts(finished, argframe):
    outputs = finished.results / "conclusions/outputs/test/no-frame.jsonl"
    printed = argframe("judge", "--from", finished.results, "--input", outputs)
    ids = [json.loads(line)["id"] for line in outputs.read_text().splitlines()]
    actual = {
        key: 100 * json.loads(line)["novelty"] for key, line in zip(ids, printed.splitlines(), strict=True)
    }
    stored = map(
        json.loads, (finished.results / "conclusions/judged/no-frame.jsonl").read_text().splitlines()
    )
    assert actual == pytest.approx({row["id"]: row["metrics"]["novelty"] for row in stored}, abs=0.01)


def test_shipped_calibration_has_current_features():
    shipped = read_record(locate_resource("judge/calibration.json"), Calibration)
    assert {"valid": tuple(shipped.valid.weights), "novel": tuple(shipped.novel.weights)} == FEATURES


def test_labels_calibrate_the_judge_and_a_part_is_held_out(rerun):
    default = (rerun.results / "judge/calibration.json").read_text()
    rerun.configure(paths={"labels": str(locate_resource("judge/tuning.csv"))})
    rerun.build("report/judge_accuracy.csv")
    with (rerun.results / "report/judge_accuracy.csv").open() as file:
        rows = [(row["judge"], row["n"]) for row in csv.DictReader(file) if "held out" in row["tested_on"]]
    assert rows == [("default", "36")] * 2 + [("calibrated", "36")] * 2
    assert (rerun.results / "judge/calibration.json").read_text() != default
