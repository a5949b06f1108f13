"""The models, files and settings that a pipeline reads outside the workflow."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property, reduce
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, cast

from argframe import artifacts
from argframe.apply.pretrained import (
    ADAPTER_NAMES,
    FRAME_TERMS,
    assemble_adapted_model,
    locate_installed_source,
    locate_model,
)
from argframe.config import Config, load_config
from argframe.data.lexicon import read_lexicon
from argframe.errors import InputError
from argframe.records import write_records
from argframe.row_counts import RowCounts
from argframe.systems import SystemSpec, create_pipeline


class ModelStore(ABC):
    """The `Dependencies` of a pipeline outside the workflow."""

    def __init__(self, config: Config, overrides: Mapping[str, Any]) -> None:
        """`overrides` replace top-level settings, unless they are None."""
        changes = {key: value for key, value in overrides.items() if value is not None}
        self.config = config.model_copy(update=changes)
        self._substitutes: dict[str, Callable[[], Path]] = {}

    @cached_property
    def label_set(self) -> frozenset[str]:
        """The frame labels of the arguments that the models were trained on."""
        return frozenset()

    @property
    def has_frames(self) -> bool:
        """Whether the systems were trained with frames."""
        return True

    def substitute_artifact(self, artifact: str, locate: Callable[[], Path]) -> None:
        """`locate` is called on use, as it may download a model."""
        self._substitutes[artifact] = locate

    def has_artifacts(self, *names: str) -> bool:
        return all(name in self._substitutes or self._has_artifact(name) for name in names)

    def require_artifacts(self, *names: str) -> None:
        if missing := [name for name in names if not self.has_artifacts(name)]:
            raise InputError(self._describe_missing_artifacts(missing))

    def get_path(self, artifact: str) -> Path:
        self.require_artifacts(artifact)
        return (
            self._substitutes[artifact]() if artifact in self._substitutes else self._resolve_path(artifact)
        )

    def get_setting[T](self, key: str, kind: type[T]) -> T:
        return cast(T, reduce(getattr, key.split("."), self.config))

    def create_pipeline(self, spec: SystemSpec, checkpoint_directory: Path | None = None) -> Any:
        return create_pipeline(spec.pipeline, spec.name, spec.options, self, checkpoint_directory)

    @abstractmethod
    def _has_artifact(self, artifact: str) -> bool: ...

    @abstractmethod
    def _resolve_path(self, artifact: str) -> Path: ...

    @abstractmethod
    def _describe_missing_artifacts(self, names: list[str]) -> str: ...

    @cached_property
    def _temporary_directory(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory()

    @cached_property
    def _installed_fear_lexicon(self) -> Path:
        """The installed source, in the format that the workflow stores."""
        file = Path(self._temporary_directory.name, "lexicon.jsonl")
        write_records(file, read_lexicon(locate_installed_source(self.config.data.fear_lexicon), RowCounts()))
        return file


class PretrainedModels(ModelStore):
    """The `workstation` preset's base models, the shipped adapters, and the installed sources."""

    def __init__(self, **overrides: Any) -> None:
        # With the papers' systems, so that asking for one gives the advice to name a run.
        super().__init__(load_config({"preset": "workstation", "with_paper_systems": True}), overrides)

    def _has_artifact(self, artifact: str) -> bool:
        is_installed = artifact.startswith(("models/base/", "sources/", artifacts.FEAR_LEXICON))
        return is_installed or artifact in (*ADAPTER_NAMES, artifacts.CONSENSUS_FRAME_TERMS)

    def _resolve_path(self, artifact: str) -> Path:
        name = PurePosixPath(artifact).name
        if artifact == artifacts.FEAR_LEXICON:
            return self._installed_fear_lexicon
        if artifact == artifacts.SOURCE(name):
            return locate_installed_source(name)
        if artifact == artifacts.BASE_MODEL(name):
            return locate_model(getattr(self.config.models, name))
        if artifact == artifacts.CONSENSUS_FRAME_TERMS:
            return FRAME_TERMS
        adapter = ADAPTER_NAMES[artifact]
        return assemble_adapted_model(adapter, Path(self._temporary_directory.name, adapter))

    def _describe_missing_artifacts(self, names: list[str]) -> str:
        return "This system needs a trained run. Name one with --from."
