import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from project import Project

TEST_DIRECTORY = Path(__file__).parent
TRAINING = "models/generators/no-frame"
WITH_SLURM = ["timeout", "600", TEST_DIRECTORY / "with-slurm.sh"]
SNAKEMAKE = ["snakemake", "--profile=slurm", "--latency-wait=5"]
BUILD_POSTS = [*SNAKEMAKE, "results/demo/reframing/posts.jsonl"]
POLL_EVERY_SECOND = """
import asyncio, snakemake_executor_plugin_slurm
snakemake_executor_plugin_slurm.Executor.sleep = lambda _: asyncio.sleep(1)
"""
BLOCK_TWO_ATTEMPTS = """
import pathlib, time
attempt = len(list(pathlib.Path().glob("attempt-*"))) + 1
pathlib.Path(f"attempt-{attempt}").touch()
time.sleep(600 if attempt <= 2 else 0)
"""


@pytest.fixture(autouse=True)
def require_slurm(unavailable):
    if os.geteuid() != 0 or not all(map(shutil.which, ["slurmctld", "slurmd", "munged", "ip"])):
        unavailable("The Slurm test needs root, and the packages that .ci/run installs.")


def run_with_slurm(project, *command):
    # The plugin adds 10 s to its polling interval after each query, and has no option to prevent that.
    project.prepend_code("Snakefile", POLL_EVERY_SECOND)
    return project.run(*WITH_SLURM, *command)


def test_a_cancelled_training_resumes_and_the_cluster_gives_the_local_results(fresh, tmp_path):
    resources = yaml.safe_load((fresh.directory / "config.yaml").read_text())["resources"]
    resources["generator_training"]["gpu"] = True
    fresh.configure(
        variants=[{"frames": []}],
        generator={"training": {"max_epochs": 3, "batch_size": 2}},
        resources=resources,
        checkpoint_seconds=0.5,
    )
    # The declared GPU has no driver, so this copy of the code skips the check and trains on the CPU.
    fresh.edit("src/argframe/models/devices.py", "torch.cuda.init()", "pass")
    local = fresh.copy(tmp_path / "local")
    metrics = "conclusions/metrics/test/no-frame.jsonl"
    workflow = [*SNAKEMAKE, f"results/paper/{metrics}"]
    run_with_slurm(fresh, sys.executable, TEST_DIRECTORY / "cancel_training.py", *workflow)
    local.build(metrics)

    assert re.search(r"resuming at step [1-9]", (fresh.results / f"logs/{TRAINING}.log").read_text())
    for file in (f"{TRAINING}/model.safetensors", "conclusions/outputs/test/no-frame.jsonl", metrics):
        assert (fresh.results / file).read_bytes() == (local.results / file).read_bytes()
    audit = json.loads(fresh.run("argframe", "audit", f"results/paper/{metrics}", "--verify", "--json"))
    submitted = {job["script"] for job in audit["records"].values() if job["execution"]["slurm_job_id"]}
    assert submitted == {
        "map_frames",
        "train_generator",
        "generate_conclusions",
        "encode_references",
        "measure_conclusions",
    }


def test_a_sweep_submits_each_distinct_training_once(fresh):
    rates, beams = [0.001, 0.002], [2, 3]
    fresh.configure(
        variants=[{"frames": []}],
        sweep={"generator.training.learning_rate": rates, "decoding.plain.beams": beams},
    )
    runs = [
        fresh.results.with_name(f"paper-decoding.plain.beams-{count}-generator.training.learning_rate-{rate}")
        for rate in rates
        for count in beams
    ]
    targets = [run.relative_to(fresh.directory) / TRAINING for run in runs]
    then_list_jobs = ["sh", "-c", '"$@" && squeue --states=all --noheader --format="job %T"', "-"]

    output = run_with_slurm(fresh, *then_list_jobs, *SNAKEMAKE, *targets)

    # One job maps the frames for all four runs, and one trains for each rate.
    assert re.findall(r"^job (\w+)$", output, re.M) == ["COMPLETED"] * 3
    first, second, third, fourth = (run / TRAINING / "model.safetensors" for run in runs)
    assert first.samefile(second)
    assert third.samefile(fourth)
    assert first.read_bytes() != third.read_bytes()


def test_a_preempted_job_and_a_vanished_one_are_retried(tmp_path):
    project = Project.create(tmp_path, {"preset": "demo"})
    project.edit("workflow/scripts/clean_posts.py", "\ndef main", f"{BLOCK_TWO_ATTEMPTS}\ndef main")

    output = run_with_slurm(project, sys.executable, TEST_DIRECTORY / "lose_jobs.py", *BUILD_POSTS)

    assert re.findall(r"Slurm job \d+ (was preempted|vanished)", output) == ["was preempted", "vanished"]
    assert (project.directory / "results/demo/reframing/posts.jsonl").stat().st_size > 0


@pytest.mark.cpu
def test_a_job_on_the_gpu_partition_without_a_driver_fails_and_reports_the_cause(tmp_path):
    project = Project.create(tmp_path, {"preset": "demo", "resources": {"light": {"gpu": True}}})
    partitions = ["--default-resources", "slurm_partition=main", "slurm_gpu_partition=gpu"]
    then_list_jobs = ["sh", "-c", '"$@"; squeue --states=all --noheader --format="%T in %P"', "-"]

    output = run_with_slurm(project, *then_list_jobs, *BUILD_POSTS, "--retries=0", *partitions)

    assert re.search(r"^argframe: The job was given a GPU .*NVIDIA driver: none is loaded", output, re.M)
    assert output.endswith("FAILED in gpu\n")
