"""The shard count and the process count of a job do not change its result."""

import json
import shutil

import pytest

TRAINING = "models/generators/no-frame"


def read_epochs(project):
    return json.loads((project.results / TRAINING / "training.json").read_text())["epochs"]


def test_the_shard_count_does_not_change_the_output(rerun):
    # The training split is the one that fills more than one block.
    generated = "conclusions/generated/no-frame/plain/train.jsonl"
    rerun.build(generated)
    expected = (rerun.results / generated).read_bytes()
    rerun.configure(shards=2)
    rerun.build(generated)
    shards = (rerun.results / "shards" / generated).with_suffix("").glob("*-of-2.jsonl")
    assert [len(shard.read_text().splitlines()) for shard in shards] == [1, 1]
    assert (rerun.results / generated).read_bytes() == expected


def test_two_processes_reach_the_single_process_loss(rerun, tiny_models, tmp_path):
    # Each process samples different dropout masks, so the losses agree only without dropout.
    model = shutil.copytree(tiny_models["generator"], tmp_path / "no-dropout")
    config = json.loads((model / "config.json").read_text())
    (model / "config.json").write_text(json.dumps(config | {"dropout_rate": 0}))
    models = {role: str(directory) for role, directory in (tiny_models | {"generator": model}).items()}
    training = {"learning_rate": 0.01, "max_epochs": 2, "batch_size": 15, "average_weights": True}
    rerun.configure(models=models, precision="fp32", generator={"training": training})
    rerun.build(TRAINING)
    single_process_epochs = read_epochs(rerun)

    rerun.configure(gpus=2)
    shutil.rmtree(rerun.results / TRAINING)
    rerun.build(TRAINING)
    record = json.loads((rerun.results / f"provenance/{TRAINING}.json").read_text())
    assert record["execution"]["processes"] == 2
    assert single_process_epochs[1]["dev_loss"] < single_process_epochs[0]["dev_loss"]
    assert read_epochs(rerun) == [pytest.approx(epoch, rel=1e-4) for epoch in single_process_epochs]
