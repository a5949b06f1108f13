"""Bad input stops the workflow with one message that names the cause and the remedy, and no output."""

import re

import pytest


def get_error_message(project, target):
    [message] = {
        line for line in project.build(target, status=2).splitlines() if line.startswith("argframe: ")
    }
    assert not (project.results / target).exists()
    return message


def test_a_mistyped_key_stops_before_any_job(fresh):
    fresh.configure(rerank={"los": "squared"})
    assert "rerank.los is no setting. Did you mean loss?" in get_error_message(fresh, "report")
    assert not fresh.results.exists()


def test_a_wrong_checksum_is_rejected(fresh, tmp_path):
    (tmp_path / "webis_subset").mkdir()
    (tmp_path / "webis_subset/training.csv").write_text("something else")
    fresh.configure(data={"arguments": "webis_subset"}, mirror=str(tmp_path))
    assert "but the source webis_subset expects 93000be3" in get_error_message(fresh, "sources/webis_subset")


def test_a_missing_licensed_corpus_is_reported(fresh):
    fresh.configure(data={})
    assert "paths: {media_frames: PATH}" in get_error_message(fresh, "data/frames/train.jsonl")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("topic,conclusion,stance,frame\nt,c,pro,f\n", "no column named premise"),
        ("topic,premise,conclusion,stance,frame\nt,p,c,pro,f\n", "topic"),
    ],
    ids=["a missing column", "an empty split"],
)
def test_invalid_arguments_are_rejected(fresh, tmp_path, table, cause):
    (tmp_path / "mine.csv").write_text(table)
    fresh.configure(paths={"arguments": str(tmp_path / "mine.csv")})
    assert cause in get_error_message(fresh, "data/arguments/train.jsonl")


@pytest.mark.parametrize("user_path", ["my words/list.csv", "my words"])
def test_a_message_names_the_users_file_and_not_the_runs_copy(fresh, user_path):
    (fresh.directory / "my words").mkdir()
    (fresh.directory / "my words/list.csv").write_text("word,emotion\nwar,dread\n")
    fresh.configure(paths={"lexicon": user_path})
    assert get_error_message(fresh, "reframing/lexicon.jsonl").startswith(
        "argframe: my words/list.csv, line 2: "
    )


def test_a_failed_model_download_is_reported(fresh, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    fresh.configure(models={"generator": "nobody/nothing"})
    assert "models.generator: nobody/nothing is no local directory" in get_error_message(
        fresh, "models/base/generator"
    )


def test_a_model_of_the_wrong_kind_is_rejected(fresh, tiny_models):
    fresh.configure(models={"generator": str(tiny_models["gst"])})
    assert re.match(
        r"argframe: models\.generator: .*gpt2 is of type GPT2LMHeadModel\. .* needs an encoder-decoder",
        get_error_message(fresh, "models/base/generator"),
    )


def test_downloads_and_readers_have_priority_over_training(fresh):
    plan = fresh.run("snakemake", "--dry-run")
    priorities = {
        rule: int(match[1]) if (match := re.search(r"priority: (\d+)", job_text)) else 0
        for rule, job_text in re.findall(r"^(?:local)?rule (\w+):\n((?: .*\n)+)", plan, re.M)
    }
    early_rules = [
        "fetch_source",
        "fetch_model",
        "split_arguments",
        "filter_frames",
        "build_cola_examples",
        "read_lexicon",
        "clean_posts",
        "read_reframing_inputs",
    ]
    training_priorities = [priority for rule, priority in priorities.items() if rule.startswith("train_")]
    assert min(priorities[rule] for rule in early_rules) > max(training_priorities)
