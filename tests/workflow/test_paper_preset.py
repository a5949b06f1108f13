"""The `paper` preset: its plan, and a whole run on tiny models."""

import re

import pytest
from project import Project, read_rows
from rouge_score.rouge_scorer import RougeScorer

from argframe.config import load_config


def test_a_dry_run_lists_every_model_of_both_papers(tmp_path):
    jobs = Project.create(tmp_path, {"preset": "paper"}).find_pending_jobs()
    table_1 = [
        *["no-frame", "specF", "genFArg", "genFConcl"],
        *["genFArg+genFConcl", "specF+genFArg", "specF+genFConcl", "specF+genFArg+genFConcl"],
    ]
    table_3 = ["no-frame", "specF", "genFArg", "specF+genFArg", "specF+genFConcl"]
    assert {output.removeprefix("models/") for output, rule in jobs.items() if rule.startswith("train_")} == {
        *(f"generators/{name}" for name in table_1),
        *(f"generators/{name}+smoothing" for name in table_3),
        *["frame_classifier", "stance_classifier", "frame_regressor", "cola_classifier", "unit_classifier"],
        *["generators/best", "steering_classifier", "conclusion_verifier", "detector", "edit_verifier"],
        *["reframers/markers", "reframers/no-markers", "gst"],
    }
    assert list(jobs.values()).count("fit_weights") == 9


def test_the_table_of_conclusions_contains_the_mean_rouge_of_the_outputs(finished):
    table = read_rows(finished.results / "report/conclusions.csv")
    assert list(table[0]) == ["system", "oracle", "metric", "value", "low", "high", "n"]
    assert {row["system"] for row in table if row["oracle"] == "True"} == {"genFConcl"}
    assert len(table) == 9 * 3
    scorer = RougeScorer(["rouge1"], use_stemmer=True)
    for row in (row for row in table if row["metric"] == "rouge1"):
        outputs = read_rows(finished.results / f"conclusions/outputs/test/{row['system']}.jsonl")
        scores = [scorer.score(item["reference"], item["conclusion"])["rouge1"].fmeasure for item in outputs]
        assert float(row["value"]) == pytest.approx(100 * sum(scores) / len(scores), abs=1e-4)


def test_the_table_of_reframings_contains_every_system_and_the_copy_never_succeeds(finished):
    table = read_rows(finished.results / "report/reframing.csv")
    assert list(table[0]) == ["task", "system", "metric", "value", "low", "high", "n"]
    systems = {
        "best",
        "prompted",
        "entrust",
        "entrust-filtered",
        "no-entailment",
        "no-markers",
        "lexrep",
        "gst",
        "copy",
    }
    assert {(row["task"], row["system"]) for row in table} == {
        (task, system) for task in ("partisan", "fear") for system in systems
    }
    copy_scores = {row["metric"]: float(row["value"]) for row in table if row["system"] == "copy"}
    assert [copy_scores[name] for name in ("similarity", "intact", "success", "softening")] == [
        100,
        100,
        0,
        0,
    ]


def test_no_result_names_a_forum_author(finished):
    posts = read_rows(finished.directory / "resources/demo/posts/utterances.jsonl")
    authors = {post.get("speaker") or post["user"] for post in posts} - {"[deleted]"}
    stored = "".join(path.read_text() for path in (finished.results / "reframing").rglob("*.json*"))
    assert authors
    assert not [author for author in authors if author in stored]


def test_no_thread_is_in_both_splits_of_the_pairs(finished):
    train, dev = (
        {pair["thread"] for pair in read_rows(finished.results / f"data/pairs/{split}.jsonl")}
        for split in ("train", "dev")
    )
    assert train and dev
    assert train.isdisjoint(dev)


def test_the_fear_words_come_from_nrc_and_the_pairs_from_the_connotation_lexicon(fresh):
    emotions = '"{""Emo"": [0, 0, 0, 0, 0, 0, 0, 1]}"'
    (fresh.directory / "connotations.csv").write_text(f"word,POS,conn\nhonest,A,{emotions}\n")
    (fresh.directory / "texts.txt").write_text("They kill honest people.\n")
    data = load_config({"preset": "demo"}).data.model_dump() | {"lexicon": "connotation_lexicon"}
    fresh.configure(data=data, paths={"connotation_lexicon": "connotations.csv", "texts": "texts.txt"})
    fresh.build("reframing/inputs/own.jsonl")
    assert read_rows(fresh.results / "reframing/inputs/own.jsonl")[0]["spans"] == [[5, 9]]

    plan = fresh.run("snakemake", "reframing", "--dry-run")
    inputs_by_rule = dict(re.findall(r"rule (\w+):\n +input: (.*)", plan))
    assert "reframing/fear_lexicon.jsonl" in inputs_by_rule["measure_reframings"]
    assert "reframing/lexicon.jsonl" in inputs_by_rule["build_pairs"]
