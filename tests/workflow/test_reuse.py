"""Reuse of another run's results."""

import os
import shutil

import pytest
from project import Project

from argframe.provenance.record import get_record_path, read_job_record

SPLIT = "data/arguments/test.jsonl"
# Root ignores permissions unless it gives up this capability.
AS_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def read_records(run_directory):
    return list(map(read_job_record, (run_directory / "provenance").rglob("*.json")))


def read_results(run_directory):
    """The data, weights, generations and CSV reports."""
    patterns = [
        "data/**/*.jsonl",
        "models/**/*.safetensors",
        "conclusions/**/*.jsonl",
        "reframing/**/*.jsonl",
        "report/*.csv",
    ]
    files = (file for pattern in patterns for file in run_directory.glob(pattern))
    return {file.relative_to(run_directory): file.read_bytes() for file in files}


def test_a_second_run_computes_only_what_its_setting_affects(rerun, tmp_path):
    in_place = rerun.copy(tmp_path / "in-place")
    in_place.configure(novelty=1)
    in_place.build("report")
    rerun.configure(name="second", novelty=1)
    assert "will be reused from results/paper\n  results/second/" in rerun.run("argframe", "status")
    rerun.build("report")

    second = rerun.results.with_name("second")
    computed = {record.script for record in read_records(second) if not record.reused_from}
    assert "choose_conclusions" in computed
    assert not [script for script in computed if script.startswith(("train_", "fetch_source", "draw_"))]
    assert read_results(second) == read_results(in_place.results)
    weights = "models/generators/best/model.safetensors"
    assert (second / weights).samefile(rerun.results / weights)
    assert not (second / weights).stat().st_mode & 0o222
    shutil.rmtree(rerun.results)
    assert rerun.run("argframe", "audit", "--verify", second / "report/index.html").startswith("Verified")
    assert rerun.run("argframe", "status").endswith("Everything is up to date.\n")


@pytest.fixture
def project(tmp_path):
    """A project whose run `first` has only split the arguments."""
    project = Project.create(tmp_path, {"preset": "demo"})
    build_split(project, "first")
    return project


def build_split(project, name, *options, settings=()):
    """Return the run from which the split was reused, if any."""
    target = f"results/{name}/{SPLIT}"
    project.run(*AS_USER, "snakemake", target, "--cores=1", *options, "--config", f"name={name}", *settings)
    return read_job_record(get_record_path(project.directory / "results" / name, SPLIT)).reused_from


def test_rebuilding_one_run_changes_no_other_and_forcerun_computes(project):
    first, second = (project.directory / "results" / name / SPLIT for name in ("first", "second"))
    assert build_split(project, "second") == "first"
    expected = second.read_bytes()
    assert build_split(project, "first", "--forcerun=split_arguments") is None
    assert not first.samefile(second)
    assert build_split(project, "first", settings=["split={seed: 2}"]) is None
    assert first.read_bytes() != second.read_bytes() == expected
    # The record names the run that computed the result, and not the one that held it.
    assert build_split(project, "third") == "first"


@pytest.mark.parametrize(
    "edited",
    ["results/first/data/arguments/train.jsonl", "results/first/provenance/data/arguments/train.jsonl.json"],
)
def test_an_edited_file_is_not_reused(project, edited):
    with (project.directory / edited).open("a") as file:
        file.write("\n")
    assert (
        "second/data"
        not in project.run(
            "argframe", "status", f"results/second/{SPLIT}", "--config", "name=second"
        ).partition("not built yet")[0]
    )
    assert build_split(project, "second") is None


def test_the_order_of_the_inputs_is_part_of_the_identity(project):
    (project.directory / "mine.csv").write_text(
        "text,frame\n" + "".join(f"Costs rose {n} times,1\n" for n in range(30))
    )

    def build_corpus(name, sources):
        project.configure(name=name, data={"frames": sources}, paths={"frac": "mine.csv"})
        project.run("snakemake", f"results/{name}/data/frames/train.jsonl", "--cores=1", "--show-failed-logs")
        return read_job_record(
            get_record_path(project.directory / "results" / name, "data/frames/train.jsonl")
        )

    build_corpus("first", ["demo_frames", "frac"])
    assert build_corpus("second", ["frac", "demo_frames"]).reused_from is None
    assert build_corpus("first", ["frac", "demo_frames"]).reused_from == "second"


def test_edited_code_is_not_reused(project):
    project.prepend_code("workflow/scripts/split_arguments.py", "NEW_CONSTANT = 1")
    assert build_split(project, "second") is None
