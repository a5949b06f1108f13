"""Find a run's directory, and read its models and settings."""

from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any

import yaml

from argframe import artifacts
from argframe.apply.model_store import ModelStore, PretrainedModels
from argframe.config import load_config
from argframe.data.arguments import Argument, is_mostly_labelled
from argframe.data.files import read_text
from argframe.errors import InputError
from argframe.provenance.record import RECORDS
from argframe.records import read_records
from argframe.workflow.model_cache import restore_base_model
from argframe.workflow.project import format_rebuild_command
from argframe.workflow.trial_config import is_trial_directory


class TrainedRun(ModelStore):
    def __init__(self, directory: Path, **overrides: Any) -> None:
        if not (directory / RECORDS).is_dir():
            raise InputError(
                f"{directory} is no results directory. Name one, such as results/demo, "
                "which `argframe run --cores all` builds."
            )
        self.directory = directory
        saved_config = directory / artifacts.SAVED_CONFIG
        try:
            values = migrate_saved_config(dict(yaml.safe_load(read_text(saved_config))))
            super().__init__(load_config(values), overrides)
        except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
            raise InputError(f"{saved_config} is damaged. Restore it, or run the workflow again.") from error

    @cached_property
    def frame_labels(self) -> list[str]:
        return read_frame_labels(self.directory)

    @cached_property
    def label_set(self) -> frozenset[str]:
        return frozenset(self.frame_labels)

    @property
    def has_frames(self) -> bool:
        """Whether most of its arguments have a frame. If the run has no data files, its variants decide."""
        if self.frame_labels:
            return is_mostly_labelled(self.frame_labels)
        return any(variant.is_steerable for variant in self.config.variants)

    def _has_artifact(self, artifact: str) -> bool:
        return self._locate_artifact(artifact).exists()

    def _describe_missing_artifacts(self, names: list[str]) -> str:
        command = format_rebuild_command(names, self.config.name)
        return f"{self.directory} lacks {', '.join(names)}. Build with: {command}"

    def _resolve_path(self, artifact: str) -> Path:
        if artifact.startswith("models/base/"):
            restore_base_model(self.directory, artifact, local_models={})
        return self._locate_artifact(artifact)

    def _locate_artifact(self, artifact: str) -> Path:
        """The path of `artifact`, or of its equivalent in a run of an earlier release."""
        path, data = self.directory / artifact, self.config.data
        if path.exists():
            return path
        if artifact == artifacts.FEAR_LEXICON and (lexicon := self.directory / artifacts.LEXICON).exists():
            return lexicon if data.fear_lexicon == data.lexicon else self._installed_fear_lexicon
        return path


def migrate_saved_config(values: dict[str, Any]) -> dict[str, Any]:
    """Drop the settings of the systems `best` of release 0.1.0: the glossary, and the fitted weights."""
    if "fit" in (conclusion_settings := values.get("best_conclusions", {})):
        del conclusion_settings["fit"], conclusion_settings["choice"]
    if "with_glossary" in values.get("best_reframing", {}):
        del values["best_reframing"]
        values.get("models", {}).pop("fluency", None)
    return values


def open_model_store(run: str | Path | None, **overrides: Any) -> ModelStore:
    return TrainedRun(Path(run), **overrides) if run else PretrainedModels(**overrides)


def read_frame_labels(run_directory: Path) -> list[str]:
    """The frame label of each argument of the run; "" for an argument without one."""
    files = sorted(run_directory.glob(artifacts.ARGUMENTS("*")))
    return [argument.frame for file in files for argument in read_records(file, Argument)]


def find_default_run(results: Path = Path("results")) -> Path | None:
    """The only run in `results`, if any. Trials are skipped, because their models are barely trained."""
    directories = sorted(records.parent for records in results.glob(f"*/{RECORDS}"))
    runs = list(filterfalse(is_trial_directory, directories))
    if len(runs) > 1:
        raise InputError(f"Choose a run with --from: {', '.join(map(str, runs))}.")
    return next(iter(runs), None)
