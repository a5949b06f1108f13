"""The table of docs/reruns.md, row by row."""

import os
import shutil

import pytest
import yaml
from project import FRAMED

from argframe.provenance.record import read_job_record

CONCLUSION_REPORT = {
    "report/conclusions.csv",
    "report/judged.csv",
    "report/leaders.csv",
    "report/tallies.csv",
    "report/index.html",
}


@pytest.fixture(params=["with .snakemake", "without .snakemake"])
def project(request, rerun):
    if request.param == "without .snakemake":
        shutil.rmtree(rerun.directory / ".snakemake")
    return rerun


def read_variants(project):
    return yaml.safe_load((project.directory / "config.yaml").read_text())["variants"]


def test_a_touch_a_comment_threads_and_a_moved_mirror_rerun_nothing(project, tmp_path):
    project.edit("src/argframe/records.py", '"""', '# A comment.\n"""An edited docstring. ')
    project.configure(resources={"inference": {"threads": 3}}, mirror=str(tmp_path), checkpoint_seconds=1)
    # Inputs become newer than their outputs, in whatever order the files come.
    for path in sorted(project.directory.rglob("*"), key=lambda path: -path.lstat().st_mtime):
        if ".snakemake" not in path.parts:
            os.utime(path, follow_symlinks=False)
    assert project.find_pending_jobs() == {}


def test_a_rerank_setting_reruns_weights_selection_metrics_and_report(project):
    project.configure(rerank={"loss": "squared"})
    assert set(project.find_pending_jobs()) == CONCLUSION_REPORT | {
        f"conclusions/weights/{FRAMED}+frame-rerank.json",
        *(
            f"conclusions/{step}/{FRAMED}+frame-rerank.jsonl"
            for step in ("outputs/omega", "outputs/test", "metrics/test", "judged")
        ),
    }
    assert project.run("argframe", "status").splitlines()[:3] == [
        "rerank.loss: absolute → squared",
        f"  results/paper/conclusions/weights/{FRAMED}+frame-rerank.json",
        "an input will be rebuilt",
    ]


def test_a_decoding_setting_reruns_candidates_and_downstream_jobs(project):
    project.configure(decoding={"candidates": {"temperature": 0.9}})
    jobs = project.find_pending_jobs()
    assert set(jobs.values()) == {
        *["generate_conclusions", "gather", "score_candidates", "measure_candidates", "fit_weights"],
        *[
            "select_conclusions",
            "measure_conclusions",
            "tabulate_conclusions",
            "judge_conclusions",
            "tabulate_judged",
            "tabulate_leaders",
            "tabulate_tallies",
            "write_page",
        ],
    }
    assert not [output for output in jobs if "/plain/" in output or "no-frame" in output]


def test_an_added_variant_runs_itself_and_the_report(project):
    project.configure(variants=[*read_variants(project), {"frames": ["genFPrem"]}])
    jobs = project.find_pending_jobs()
    assert jobs["models/generators/genFPrem"] == "train_generator"
    assert {output for output in jobs if "genFPrem" not in output} == CONCLUSION_REPORT


def test_novelty_reruns_only_the_selection_of_best_and_downstream_jobs(project):
    project.configure(novelty=0.3)
    assert set(project.find_pending_jobs("conclusions").values()) == {
        "choose_conclusions",
        "measure_conclusions",
        "tabulate_conclusions",
    }


def test_the_selection_setting_reruns_no_sampling(rerun):
    rerun.configure(selection={"drop_unedited": True})
    rules = set(rerun.find_pending_jobs("reframing").values())
    assert "select_reframings" in rules
    assert rules.isdisjoint({"sample_reframings", "score_entailment"})
    assert "selection.drop_unedited: false → true" in rerun.run("argframe", "status")


def test_an_additional_seed_retrains_each_generator_and_builds_the_seed_table(project):
    project.configure(seeds=[13, 2])
    jobs = project.find_pending_jobs("conclusions")
    assert {output for output in jobs if "+seed2" not in output} == {"report/seeds.csv"}
    assert {output for output, rule in jobs.items() if rule.startswith("train_")} == {
        f"models/generators/{name}+seed2" for name in ("best", "no-frame", "genFConcl", FRAMED)
    }
    project.build("models/generators/no-frame+seed2")
    assert read_job_record(project.results / "provenance/models/generators/no-frame+seed2.json").seed == 2
    first, second = (
        project.results / f"models/generators/{name}/model.safetensors"
        for name in ("no-frame", "no-frame+seed2")
    )
    assert first.read_bytes() != second.read_bytes()


def test_the_ablation_trains_no_network(finished):
    assert set(finished.find_pending_jobs("ablation").values()) == {
        *["ablate_conclusions", "measure_conclusions"],
        *["run_reframing_system", "measure_reframings", "tabulate_ablation"],
    }


def test_an_edited_module_reruns_the_rules_that_import_it_and_downstream_jobs(project):
    project.prepend_code("src/argframe/reframing/systems/lexrep.py", "NEW_CONSTANT = 1")
    assert set(project.find_pending_jobs()) == {
        *(f"reframing/outputs/{task}/lexrep.jsonl" for task in ("partisan", "fear", "rated")),
        *(f"reframing/metrics/{task}/own.jsonl" for task in ("partisan", "fear")),
        *["validation/edits/lexrep.jsonl", "report/validation.csv"],
        *["report/reframing.csv", "report/leaders.csv", "report/tallies.csv", "report/index.html"],
    }


def test_changed_source_content_reruns_its_downstream_jobs(project):
    project.edit("resources/demo/cola/in_domain_dev.tsv", ".", "!")
    jobs = project.find_pending_jobs()
    assert [output for output, rule in jobs.items() if rule.startswith("train_")] == [
        "models/cola_classifier"
    ]
    assert f"conclusions/metrics/test/{FRAMED}+frame-rerank.jsonl" in jobs
    assert not [output for output in jobs if "generated" in output or "reframing" in output]


def test_a_conclusion_setting_reruns_no_reframing_job(project):
    project.configure(split={"seed": 2})
    jobs = project.find_pending_jobs()
    assert "models/generators/no-frame" in jobs
    assert not [
        output for output in jobs if any(part in output for part in ("refram", "pairs", "gst", "unit"))
    ]


def test_a_reframing_setting_reruns_no_conclusion_job(project):
    project.configure(post_share=0.9)
    assert "models/reframers/markers" in project.find_pending_jobs()
    assert project.find_pending_jobs("conclusions") == {}


def test_status_names_the_edited_module(project):
    project.edit("src/argframe/conclusions/systems/baselines.py", "= 12", "= 13")
    reason, *_ = project.run("argframe", "status", "conclusions").splitlines()
    assert reason == "code changed: argframe/conclusions/systems/baselines.py"


def test_int8_reruns_no_classifier_or_generator_and_is_recorded(rerun):
    rerun.configure(inference_precision="int8")
    assert not [rule for rule in rerun.find_pending_jobs("conclusions").values() if rule.startswith("train_")]
    shard = "shards/conclusions/generated/no-frame/plain/test/1-of-1.jsonl"
    rerun.build(shard)
    assert read_job_record(rerun.results / f"provenance/{shard}.json").execution.precision == "int8"
