"""The config of a trial run, and the separation of its results from those of a full run."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from argframe import artifacts
from argframe.config import Config
from argframe.data.frames import SUGGESTED_FRAME_COUNT
from argframe.errors import InputError
from argframe.io import read_yaml
from argframe.trial import NAME_SUFFIX, Trial

MAX_RUNTIME_MINUTES = 30
"""A scheduler starts a short job sooner."""

MIN_PAIR_DEV_SHARE = 0.25


def describe_trial(trial: Trial) -> str:
    return (
        f"This is a trial (limit={trial.limit}). Each model trains for one epoch on about "
        f"{trial.train_row_count} rows and is tested on {trial.held_out_row_count}. "
        "Its figures mean nothing."
    )


def scale_down_config[C: Config](config: C, trial: Trial) -> C:
    """Models, batch sizes, lengths and memory stay as configured, so that the trial tests them."""
    upper_bounds = {
        "max_examples": trial.train_row_count,
        "validation_rows": trial.train_row_count,
        "min_epochs": 1,
        "max_epochs": 1,
        "shards": 1,
        "runtime": MAX_RUNTIME_MINUTES,
    }
    changes = {
        "name": config.name + NAME_SUFFIX,
        # Steering generates one conclusion per premise and frame.
        "steering": _clamp_fields(
            config.steering, {"premises": max(1, trial.limit // SUGGESTED_FRAME_COUNT)}
        ),
        "dev_shares": config.dev_shares.model_copy(
            update={"pairs": max(config.dev_shares.pairs, MIN_PAIR_DEV_SHARE)}
        ),
    }
    return _clamp_fields(config.model_copy(update=changes), upper_bounds)


def is_trial_directory(run_directory: Path) -> bool:
    """A full run may have a name that ends in the suffix too, so the saved config decides."""
    saved_config = run_directory / artifacts.SAVED_CONFIG
    return (
        run_directory.name.endswith(NAME_SUFFIX)
        and saved_config.is_file()
        and bool(read_yaml(saved_config).get("limit"))
    )


def check_results_directory(config: Config) -> None:
    run_directory = Path("results", config.name)
    saved_config = run_directory / artifacts.SAVED_CONFIG
    if config.limit and saved_config.is_file() and not is_trial_directory(run_directory):
        raise InputError(
            f"{run_directory} holds a full run, which a trial must not replace. Set another name."
        )


def _clamp_fields[M: BaseModel](section: M, upper_bounds: dict[str, int]) -> M:
    """Lower the named fields, at any depth, to their bounds. None means no limit."""
    changes: dict[str, Any] = {}
    for name, value in section:
        if isinstance(value, BaseModel):
            changes[name] = _clamp_fields(value, upper_bounds)
        elif name in upper_bounds:
            changes[name] = min(value or upper_bounds[name], upper_bounds[name])
    return section.model_copy(update=changes)
