import json
import shutil

import pytest

from argframe.models.checkpoints import Checkpoints
from argframe.models.classifier_training import train_classifier
from argframe.models.trainer import TrainingRun
from argframe.records import write_records


@pytest.fixture
def train_on(tiny_models, paper, tmp_path):
    """Trains a tiny classifier into the directory `name`, with `examples` as both train and dev set."""

    def train_model(name, examples, role="frame_classifier", epochs=12, precision="fp32", **overrides):
        data = tmp_path / "examples.jsonl"
        write_records(data, examples)
        settings = paper.classifiers.frame_classifier
        changes = {
            "learning_rate": 1e-2,
            "batch_size": 3,
            "max_epochs": epochs,
            "warmup_steps": 2,
        } | overrides
        settings = settings.model_copy(update={"training": settings.training.model_copy(update=changes)})
        run = TrainingRun(13, precision, Checkpoints(tmp_path / f"{name}-checkpoints", 0), tmp_path / name)
        train_classifier(tiny_models[role], data, data, settings, run)
        return tmp_path / name

    return train_model


@pytest.fixture
def without_dropout(tiny_models, tmp_path, monkeypatch):
    rates = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    for role in ("cola_classifier", "frame_classifier", "stance_classifier"):
        directory = shutil.copytree(tiny_models[role], tmp_path / "no-dropout" / role)
        config = json.loads((directory / "config.json").read_text())
        (directory / "config.json").write_text(json.dumps(config | rates))
        monkeypatch.setitem(tiny_models, role, directory)
