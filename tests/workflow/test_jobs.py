"""The job runner: plans, checkpoints, GPU locks and shards."""

import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.errors import InputError
from argframe.provenance.code import compute_code_digest
from argframe.row_counts import RowCounts
from argframe.workflow.gpu_locks import list_gpus, reserve_gpus
from argframe.workflow.job import Job, JobContext
from argframe.workflow.plans import check_plan, write_plans
from argframe.workflow.runner import run_job
from argframe.workflow.shards import gather_shards, write_shard


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    (tmp_path / "in.jsonl").write_text("data")
    context = JobContext(
        script="gather",
        results=tmp_path,
        inputs={"shards": [tmp_path / "in.jsonl"]},
        outputs={"records": [tmp_path / "out.jsonl"]},
        wildcards={},
        arguments={},
        threads=1,
        processes=1,
        uses_gpu=False,
        scheduled=True,
        checkpoint_seconds=0,
        mirror=None,
        paths={},
        local_models={},
    )
    return Job(settings={"seed": 1}, code=compute_code_digest("gather"), context=context)


@pytest.mark.parametrize(
    ("submitted", "cause"),
    [({"settings": {"seed": 2}}, "seed: 2 → 1"), ({"code": "older"}, "code was edited")],
)
def test_a_job_that_changed_while_queued_fails(job, submitted, cause):
    write_plans([job])
    check_plan(job)
    write_plans([job.model_copy(update=submitted)])
    with pytest.raises(InputError, match=cause):
        run_job(job)


def test_the_checkpoint_key_depends_on_settings_code_and_data(job, monkeypatch):
    def get_checkpoint_key(job):
        def interrupt_script(_, checkpoints):
            raise InterruptedError(checkpoints)

        monkeypatch.setattr("argframe.workflow.runner.call_script", interrupt_script)
        monkeypatch.setattr("argframe.workflow.runner.check_plan", lambda job: None)
        with pytest.raises(InterruptedError) as error:
            run_job(job)
        return error.value.args[0].name.partition("-")[0]

    first = get_checkpoint_key(job)
    assert get_checkpoint_key(job) == first
    assert get_checkpoint_key(job.model_copy(update={"settings": {"seed": 2}})) != first
    assert get_checkpoint_key(job.model_copy(update={"code": "newer"})) != first
    job.inputs["in.jsonl"].write_text("other data")
    assert get_checkpoint_key(job) != first


def test_no_two_jobs_share_a_gpu(tmp_path):
    third = []

    def wait_for_gpu():
        with reserve_gpus(["0", "1"], 1, tmp_path) as gpus:
            third.extend(gpus)

    thread = threading.Thread(target=wait_for_gpu)
    with reserve_gpus(["0", "1"], 1, tmp_path) as first:
        with reserve_gpus(["0", "1"], 1, tmp_path) as second:
            thread.start()
            thread.join(0.3)
            assert (first, second, third) == (["0"], ["1"], [])
        thread.join(10)
    assert third == ["1"]


def test_a_request_for_more_gpus_than_the_machine_has_is_rejected(tmp_path):
    with pytest.raises(InputError, match="this machine has 1"), reserve_gpus(["0"], 2, tmp_path):
        pass


@pytest.fixture
def install_nvidia_smi(monkeypatch, tmp_path):
    """A machine without NVIDIA hardware, and a function that installs a shell script as its nvidia-smi."""
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("argframe.workflow.gpu_locks.DEVICE_DIRECTORY", tmp_path)

    def install_script(script):
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "nvidia-smi").chmod(0o755)

    return install_script


def run_gpu_job(job, monkeypatch, scheduled):
    """Run `job` with a GPU request, and a script that copies its input."""
    output = job.outputs["out.jsonl"]
    monkeypatch.setattr("argframe.workflow.runner.call_script", lambda *_: output.write_text("data"))
    context = job.context.model_copy(update={"uses_gpu": True, "scheduled": scheduled})
    run_job(job.model_copy(update={"context": context}))


@pytest.mark.cpu
@pytest.mark.parametrize("scheduled", [True, False], ids=["from Slurm", "local"])
def test_a_job_with_a_gpu_fails_and_names_the_driver_if_cuda_cannot_start(
    job, install_nvidia_smi, monkeypatch, tmp_path, scheduled
):
    install_nvidia_smi("echo GPU-0f3a")
    (tmp_path / "version").write_text("NVRM version: Kernel Module 470.57.02\nGCC version: 9\n")
    monkeypatch.setattr("argframe.models.devices.DRIVER_VERSION_FILE", tmp_path / "version")

    with pytest.raises(InputError, match=r"CUDA cannot start.*NVIDIA driver: NVRM .* 470\.57\.02; torch"):
        run_gpu_job(job, monkeypatch, scheduled)
    assert not job.outputs["out.jsonl"].exists()


def test_a_local_gpu_job_fails_if_nvidia_smi_does(job, install_nvidia_smi, monkeypatch):
    install_nvidia_smi("echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18")

    with pytest.raises(InputError, match=r"NVIDIA driver.*status 18 .*Driver/library version mismatch"):
        run_gpu_job(job, monkeypatch, scheduled=False)


def test_a_local_gpu_job_runs_on_the_cpu_of_a_machine_without_a_gpu(job, install_nvidia_smi, monkeypatch):
    run_gpu_job(job, monkeypatch, scheduled=False)

    assert job.outputs["out.jsonl"].read_text() == "data"


def test_a_container_without_nvidia_smi_still_finds_its_gpus(install_nvidia_smi, tmp_path):
    for device_file in ("nvidia2", "nvidia5", "nvidiactl", "nvidia-uvm"):
        (tmp_path / device_file).touch()

    assert list_gpus() == ["0", "1"]


@pytest.mark.gpu
def test_a_working_gpu_passes_the_cuda_check():
    import torch

    from argframe.models.devices import require_cuda

    require_cuda()
    assert torch.cuda.is_initialized()


@given(st.integers(0, 30), st.integers(1, 6))
def test_any_number_of_shards_gives_the_same_blocks_in_order(tmp_path_factory, item_count, shard_count):
    def process_block(block, row_counts):
        row_counts.read += len(block)
        return [RowCounts(read=block[0])] * len(block)

    directory = tmp_path_factory.mktemp("shards")
    paths = [Path(directory, f"{index + 1}-of-{shard_count}") for index in range(shard_count)]
    for path in paths:
        write_shard(path, path.name, range(item_count), process_block, 4)
    row_counts = RowCounts()
    assert [row["read"] for row in gather_shards(paths, row_counts)] == [
        item - item % 4 for item in range(item_count)
    ]
    assert row_counts.read == item_count
