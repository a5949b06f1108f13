import json
from typing import get_args

import pytest
from accelerate.utils import LoggerType
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from argframe.errors import InputError
from argframe.models.settings import TrackerName
from argframe.models.tracking import Tracker, open_tracker

MODEL = "models/generators/no-frame"


def test_tensorboard_gets_the_losses_and_changes_no_result(rerun):
    expected_weights = (rerun.results / MODEL / "model.safetensors").read_bytes()
    assert not (rerun.results / "tracking").exists()
    rerun.configure(tracker="tensorboard")
    assert rerun.find_pending_jobs() == {}
    rerun.run("snakemake", f"results/paper/{MODEL}", "--force", "--cores=1", "--show-failed-logs")

    assert (rerun.results / MODEL / "model.safetensors").read_bytes() == expected_weights
    events = EventAccumulator(str(rerun.results / "tracking/generators/no-frame/argframe")).Reload()
    values = {name: [event.value for event in events.Scalars(name)] for name in events.Tags()["scalars"]}
    history = json.loads((rerun.results / MODEL / "training.json").read_text())
    assert values["train_loss"] == pytest.approx(history["step_losses"], abs=1e-4)
    assert values["dev_loss"] == pytest.approx([epoch["dev_loss"] for epoch in history["epochs"]])
    assert values["learning_rate"][0] == pytest.approx(2e-4)


def test_every_tracker_of_accelerate_can_be_configured():
    assert set(get_args(TrackerName)) == {tracker.value for tracker in LoggerType} - {"all"}


def test_a_missing_tracker_is_an_error(tmp_path):
    with (
        pytest.raises(InputError, match="pip install swanlab"),
        open_tracker(Tracker("swanlab", tmp_path), tmp_path / MODEL, False),
    ):
        pass
