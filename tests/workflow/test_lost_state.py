"""A purged model cache, a killed job or an interrupted --forcerun loses no work and hides no stale result."""

import os
import shutil

import pytest
import yaml
from huggingface_hub import constants
from project import Project

from argframe.errors import InputError
from argframe.provenance.record import read_job_record
from argframe.workflow.model_cache import find_broken_links, restore_base_model

BASELINES = [f"conclusions/outputs/test/baseline-{name}.jsonl" for name in ("lead", "topic")]
BASELINE_SCRIPT = "workflow/scripts/run_conclusion_system.py"
GENERATOR = "models/generators/no-frame"
COMMIT = "a" * 40


def fill_cache(cache_directory, model_directory):
    repository = cache_directory / "models--owner--model"
    shutil.copytree(model_directory, repository / "snapshots" / COMMIT)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(COMMIT)


def read_record_files(project):
    return {path: path.read_bytes() for path in (project.results / "provenance").rglob("*.json")}


@pytest.fixture
def purged(fresh, tiny_models, tmp_path, monkeypatch):
    """A trained generator whose base model was purged from its cache. A second cache simulates the hub."""
    for name in ("purged", "hub"):
        fill_cache(tmp_path / name, tiny_models["generator"])
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "purged"))
    models = {role: str(directory) for role, directory in tiny_models.items()}
    fresh.configure(models=models | {"generator": "owner/model"})
    fresh.build(GENERATOR)
    shutil.rmtree(tmp_path / "purged")
    return fresh


def test_one_call_restores_a_purged_model_and_reruns_nothing(purged, tmp_path, monkeypatch):
    records, base_directory = read_record_files(purged), purged.results / "models/base/generator"
    assert purged.run("argframe", "status", f"results/paper/{GENERATOR}").splitlines() == [
        "its files have left the model cache, and will be fetched again",
        "  results/paper/models/base/generator",
    ]
    assert "files of owner/model that are gone" in purged.build(GENERATOR, status=2)

    # The recorded revision is restored, although `main` now points to another commit.
    (tmp_path / "hub/models--owner--model/refs/main").write_text("b" * 40)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    assert "Nothing to be done" in purged.build(GENERATOR)
    assert find_broken_links(base_directory) == []
    assert read_record_files(purged) == records
    assert "Verified" in purged.run("argframe", "audit", base_directory, "--verify")


def test_restored_files_must_be_the_recorded_ones(purged, tmp_path, monkeypatch):
    (tmp_path / f"hub/models--owner--model/snapshots/{COMMIT}/config.json").write_text("{}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match=r"config\.json differs from the file that the run used"):
        restore_base_model(purged.results, "models/base/generator", {})


def test_a_moved_local_model_is_linked_again(fresh, tiny_models, tmp_path):
    fresh.configure(models={"gst": str(shutil.copytree(tiny_models["gst"], tmp_path / "old"))})
    fresh.build("models/base/gst")
    fresh.configure(models={"gst": str((tmp_path / "old").rename(tmp_path / "new"))})
    assert "Nothing to be done" in fresh.build("models/base/gst")
    assert (fresh.results / "models/base/gst/config.json").resolve() == tmp_path / "new/config.json"


def test_fetching_the_same_bytes_again_reruns_nothing(rerun):
    rerun.run("snakemake", "results/paper/models/base/generator", "--force", "--cores=1")
    assert rerun.find_pending_jobs() == {}


def test_an_interrupted_forced_rerun_is_finished_by_the_next_call(fresh):
    targets = [f"results/paper/{path}" for path in BASELINES]
    # Ends the workflow as the first forced job starts, so that the second keeps its old output.
    fresh.edit(
        BASELINE_SCRIPT,
        "    rows = ",
        "    assert not Path('interrupt').exists()\n    rows = ",
    )
    fresh.build(*BASELINES)
    (fresh.directory / "interrupt").touch()
    fresh.run("snakemake", *targets, "--cores=1", "--forcerun", "run_local_conclusion_system", status=1)
    assert sum((fresh.results / path).exists() for path in BASELINES) == 1
    assert set(fresh.find_pending_jobs(*targets)) == set(BASELINES)

    (fresh.directory / "interrupt").unlink()
    fresh.build(*BASELINES)
    assert fresh.find_pending_jobs(*targets) == {}


def test_the_partial_output_of_a_killed_job_is_stale_without_snakemakes_state(fresh):
    target = f"results/paper/{BASELINES[0]}"
    fresh.edit(
        BASELINE_SCRIPT,
        "    rows = ",
        "    conclusions.touch()\n    assert not Path('interrupt').exists()\n    rows = ",
    )
    fresh.build(BASELINES[0])
    (fresh.directory / "interrupt").touch()
    (fresh.directory / target).unlink()
    fresh.run("snakemake", target, "--cores=1", "--keep-incomplete", status=1)
    shutil.rmtree(fresh.directory / ".snakemake")
    assert (fresh.directory / target).read_bytes() == b""
    assert set(fresh.find_pending_jobs(target)) == {BASELINES[0]}


def test_an_input_with_changed_content_and_an_old_mtime_is_detected(rerun):
    outputs = rerun.results / BASELINES[0]
    outputs.write_text(outputs.read_text().replace("e", "a", 1))
    os.utime(outputs, (0, 0))
    assert "conclusions/metrics/test/baseline-lead.jsonl" in rerun.find_pending_jobs("conclusions")


@pytest.mark.parametrize(
    ("config_text", "arguments", "expected"),
    [
        ("name: other", ["--config", "name=2024_01"], "2024_01"),
        ("name: 1.10", [], "1.10"),
        ("name: 1", ["--configfile", "more.yaml"], "007"),
    ],
)
def test_a_numeric_run_name_is_preserved_verbatim(tmp_path, config_text, arguments, expected):
    project = Project.create(tmp_path, {})
    (tmp_path / "config.yaml").write_text(config_text)
    (tmp_path / "more.yaml").write_text("name: 007")
    project.run("snakemake", f"results/{expected}/sources/demo_cola", "--cores=1", *arguments)
    run_directory = tmp_path / "results" / expected
    assert yaml.safe_load((run_directory / "config.yaml").read_text())["name"] == expected
    assert read_job_record(run_directory / "provenance/sources/demo_cola.json").script == "fetch_source"
