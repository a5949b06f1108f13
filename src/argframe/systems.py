"""The base classes of both tasks' systems: a spec that describes a system, and a pipeline that runs it.

The registries hold only specs, so that listing the systems imports no model code.
"""

import pkgutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol, cast, get_args

from argframe import artifacts
from argframe.errors import InputError
from argframe.models.settings import Precision

Origin = Literal["argframe", "paper", "external", "baseline", "released"]
"""The provenance of a system. The tables list systems in this order."""


@dataclass(frozen=True, kw_only=True)
class SystemSpec:
    name: str
    pipeline: str
    """The class that runs it, as `module:Class`."""
    origin: Origin = "argframe"
    model_roles: tuple[str, ...] = ()
    """The keys under `models` of the pretrained models that it reads."""
    artifacts: tuple[str, ...] = ()
    """The other results that it reads."""
    settings: tuple[str, ...] = ()
    """The dotted config keys that it reads."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """JSON values that distinguish the systems of one pipeline class."""
    is_staged: bool = False
    """Whether dedicated rules build its outputs in stages. Otherwise one generic job builds them."""
    is_applicable: bool = True
    """Whether the commands offer it for new text."""
    is_studied: bool = True
    """Whether a study rates it by default."""
    counted_steps: tuple[str, ...] = ()
    """Its steps whose row counts the report shows."""

    @property
    def required_artifacts(self) -> list[str]:
        return [*self.artifacts, *map(artifacts.BASE_MODEL, self.model_roles)]

    @property
    def is_baseline(self) -> bool:
        return self.origin == "baseline"

    @property
    def is_prompted(self) -> bool:
        """Whether it reads an instruction model and a prompt."""
        return "prompt_source" in self.options

    @property
    def loads_models(self) -> bool:
        """True for a served model too: its job is long, and so does not run on a cluster's login node."""
        return self.is_prompted or any(name.startswith("models/") for name in self.required_artifacts)


class Dependencies(Protocol):
    """Provides a pipeline's files and settings, from a job's inputs or from a finished run."""

    def get_path(self, artifact: str) -> Path: ...

    def get_setting[T](self, key: str, kind: type[T]) -> T: ...


class Pipeline:
    """Loads each model on first use, so that a job of one stage needs only that stage's dependencies."""

    def __init__(
        self,
        name: str,
        options: Mapping[str, Any],
        dependencies: Dependencies,
        checkpoint_directory: Path | None = None,
    ) -> None:
        """`checkpoint_directory` outlives a killed process, and is deleted after a successful one."""
        self.name, self.options, self.checkpoint_directory = name, options, checkpoint_directory
        self.get_path, self.get_setting = dependencies.get_path, dependencies.get_setting

    def get_base_model(self, role: str) -> Path:
        return self.get_path(artifacts.BASE_MODEL(role))

    def get_precision(self, key: str = "inference_precision") -> Precision:
        return cast(Precision, self.get_setting(key, str))


def create_pipeline(path: str, *arguments: Any) -> Any:
    """`path` is a spec's `pipeline`, and `arguments` are those of `Pipeline`."""
    return pkgutil.resolve_name(path)(*arguments)


def sort_by_origin[S: SystemSpec](specs: Iterable[S]) -> list[S]:
    return sorted(specs, key=lambda spec: get_args(Origin).index(spec.origin))


def find_spec[S: SystemSpec](specs: Iterable[S], name: str) -> S:
    specs_by_name = {spec.name: spec for spec in specs}
    if name not in specs_by_name:
        raise InputError(f"There is no system {name}. Choose from: {', '.join(specs_by_name)}.")
    return specs_by_name[name]


def get_outputs_source(system: str) -> str:
    """The name of the source that holds the file of an external system."""
    return f"outputs-{system}"
