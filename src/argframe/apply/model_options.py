"""Apply the options `model`, `base_url` and `prompt` to a system that reads an instruction model."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from argframe import artifacts
from argframe.apply.model_store import ModelStore, PretrainedModels
from argframe.apply.pretrained import locate_model
from argframe.errors import InputError
from argframe.prompting.specs import Server, check_base_url, use_local_model, use_server
from argframe.systems import SystemSpec

DEMO_NOTE = "The models of a demo run are toys. Run this outside its directory to use the shipped ones."


@dataclass(frozen=True)
class ModelOptions:
    model: str | None = None
    base_url: str | None = None
    prompt: Path | None = None

    def __post_init__(self) -> None:
        if self.base_url is None:
            return
        if not self.model:
            raise InputError("--base-url needs --model, the server's name for the model.")
        try:
            check_base_url(self.base_url)
        except ValueError as error:
            raise InputError(f"--base-url: {error}.") from None

    def __bool__(self) -> bool:
        return bool(self.model or self.prompt)

    def configure_system[S: SystemSpec](self, spec: S, store: ModelStore) -> S:
        """Substitute the model and the prompt in `store`, and return the spec that reads them."""
        if self and not spec.is_prompted:
            raise InputError(f"The system {spec.name} has no instruction model or prompt to replace.")
        if self.prompt:
            store.substitute_artifact(
                artifacts.SOURCE(spec.options["prompt_source"]), partial(Path, self.prompt)
            )
        if self.model and self.base_url:
            return use_server(spec, Server(model=self.model, base_url=self.base_url))
        if self.model:
            store.substitute_artifact(
                artifacts.BASE_MODEL(spec.options["model_role"]), partial(locate_model, self.model)
            )
            return use_local_model(spec)
        return spec


def complete_store(
    store: ModelStore, names: Collection[str], run_artifacts: Collection[str] = ()
) -> list[str]:
    """Take those of `names` that a run lacks from the pretrained models. Return notes for the user.

    `run_artifacts` are those that the run is known to supply itself.
    """
    missing = [name for name in names if not store.has_artifacts(name)]
    notes = [DEMO_NOTE] if store.config.preset == "demo" and (run_artifacts or not missing) else []
    if missing:
        pretrained = PretrainedModels()
        for name in missing:
            store.substitute_artifact(name, partial(pretrained.get_path, name))
        notes.append(f"The run lacks {', '.join(missing)}, so the shipped ones are used.")
    return notes
