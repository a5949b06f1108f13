"""Compatibility with a run that release 0.1.0 stored. README.md describes the archive."""

import json
import runpy
import shutil
import tarfile
from operator import itemgetter
from pathlib import Path

import pytest
from chat_server import serve_chat

from argframe.apply import Concluder, Question, Reframer

ARCHIVE = Path(__file__).with_name("0.1.0.tar.xz")
COUNT_RATINGS_SCRIPT = Path(__file__).parents[2] / "workflow/scripts/count_ratings.py"
RELEASE_COMMIT = "1f2b28f4f2b72905c4b9c25b9a124a1f461e5be1"
RERANKED_SYSTEM = "specF+genFArg+smoothing+frame-rerank"
# Each of the two raters answered 89 questions.
ANSWER_COUNT = 178


@pytest.fixture(scope="module")
def archive_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("release-0.1.0")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(directory, filter="data")
    return directory


@pytest.fixture
def run_directory(archive_directory):
    return archive_directory / "results/stored"


def parse_json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def read_json_lines(path):
    return parse_json_lines(path.read_text(encoding="utf-8"))


def list_answers(ratings):
    return sorted(map(itemgetter("study", "rater", "item", "aspect", "answer"), ratings))


@pytest.mark.cpu
@pytest.mark.parametrize(
    ("command", "options", "expected_name"),
    [
        ("conclude", ["--system", RERANKED_SYSTEM], "conclude-reranked"),
        ("reframe", ["--system", "entrust-strict"], "reframe-entrust"),
        ("judge", [], "judge"),
    ],
)
def test_command_gives_the_output_of_the_release(
    argframe, archive_directory, run_directory, command, options, expected_name
):
    input_file = archive_directory / f"inputs/{command}.csv"
    records = parse_json_lines(argframe(command, "--from", run_directory, "--input", input_file, *options))

    expected_records = read_json_lines(archive_directory / f"expected/{expected_name}.jsonl")
    for record, expected in zip(records, expected_records, strict=True):
        # A later release may add fields.
        assert {field: record[field] for field in expected} == {
            field: pytest.approx(value, abs=1e-4) if isinstance(value, float) else value
            for field, value in expected.items()
        }


@pytest.mark.cpu
def test_best_selects_anew_among_the_candidates_of_its_own_generator(run_directory, shipped_models):
    concluder = Concluder(run_directory)
    assert concluder.system == "best"
    assert concluder.notes == ["The run lacks models/conclusion_verifier, so the shipped ones are used."]
    [stored, *_] = read_json_lines(run_directory / "conclusions/generated/best/drawn/test.jsonl")
    [argument, *_] = read_json_lines(run_directory / "data/arguments/test.jsonl")
    question = Question(
        id=argument["id"], topic=argument["topic"], premise=argument["premise"], frames=[argument["frame"]]
    )
    [result] = concluder.conclude_all([question])
    assert {candidate.text for candidate in result.candidates} <= {*stored["searched"], *stored["sampled"]}
    assert "faithfulness" in result.candidates[0].scores


def test_reframe_uses_the_shipped_best_with_a_note(run_directory, shipped_models):
    assert "models/base/instruction" in Reframer(run_directory).notes[0]
    with serve_chat(lambda _: "setback") as server:
        reframer = Reframer(run_directory, system="best", model="m", base_url=server.base_url)
        [suggestion] = reframer.reframe("The plan is a [[disaster]].").suggestions
    assert "lacks sources/alternatives_prompt, models/detector, models/edit_verifier" in reframer.notes[0]
    assert 0 < suggestion.alternatives[0].acceptability < 1


def test_audit_verifies_every_file(argframe, run_directory):
    output = argframe("audit", "--verify", run_directory / "report/index.html")
    assert output == "Verified: 420 files match their records.\n"


def test_audit_prints_the_records_as_json(argframe, run_directory):
    audit = json.loads(argframe("audit", "--json", run_directory / "report/index.html"))
    assert {record["environment"]["commit"] for record in audit["records"].values()} == {RELEASE_COMMIT}


def test_audit_exports_a_crate(argframe, run_directory, tmp_path):
    crate_directory = tmp_path / "crate"
    argframe("audit", "--crate", crate_directory, run_directory / "report/index.html")

    metadata = json.loads((crate_directory / "ro-crate-metadata.json").read_text(encoding="utf-8"))
    table = "report/conclusions.csv"
    assert f"results/{table}" in {entity["@id"] for entity in metadata["@graph"]}
    assert (crate_directory / "results" / table).read_bytes() == (run_directory / table).read_bytes()


def test_diff_finds_no_difference_from_a_copy(argframe, run_directory, tmp_path):
    copy_directory = shutil.copytree(run_directory, tmp_path / "copy")
    sections = ["Settings", "Data and base models", "Code", "Environment", "Metrics"]
    output = argframe("diff", run_directory, copy_directory)
    assert output.splitlines() == [f"{section}: no difference" for section in sections]


def test_inspect_reads_every_answer(argframe, archive_directory, run_directory):
    ratings = parse_json_lines(argframe("inspect", "ratings", archive_directory / "ratings/stored"))
    assert len(ratings) == ANSWER_COUNT
    assert list_answers(ratings) == list_answers(read_json_lines(run_directory / "study/counted.jsonl"))


def test_stored_key_counts_the_same_ratings(archive_directory, run_directory, tmp_path):
    study_directory = run_directory / "study"
    runpy.run_path(str(COUNT_RATINGS_SCRIPT))["main"](
        key=study_directory / "key.jsonl",
        returned=archive_directory / "ratings/stored",
        ratings=tmp_path / "counted.jsonl",
        votes=tmp_path / "votes.jsonl",
        problems=tmp_path / "problems.csv",
        study="study-stored",
    )

    expected_ratings = read_json_lines(study_directory / "counted.jsonl")
    assert list_answers(read_json_lines(tmp_path / "counted.jsonl")) == list_answers(expected_ratings)
    assert read_json_lines(tmp_path / "votes.jsonl") == read_json_lines(study_directory / "votes.jsonl")
