"""Resolve a job's settings from the config."""

import json
from collections.abc import Iterable
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from argframe.config import Config
from argframe.prompting.specs import get_model_role
from argframe.provenance.hashes import hash_files
from argframe.systems import SystemSpec
from argframe.workflow.job import SYSTEM_SETTING
from argframe.workflow.source_table import identify_source

_hash_model_files = cache(hash_files)


def serialize_settings(config: Config, keys: Iterable[str], system: SystemSpec | None) -> str:
    settings = {key: _resolve_setting(config, key) for key in keys}
    if system:
        settings[SYSTEM_SETTING] = {
            "name": system.name,
            "pipeline": system.pipeline,
            "options": system.options,
        }
    return json.dumps(to_jsonable_python(settings), sort_keys=True)


def find_local_models(config: Config) -> dict[str, Path]:
    """Return the models that are configured as local directories, by role."""
    return {role: Path(model) for role, model in config.base_models.items() if Path(model).is_dir()}


def save_config(config: Config, path: Path) -> None:
    """Write the merged config to `path`, without the user's local paths."""
    values = config.model_dump(mode="json", include=Config.model_fields.keys() - {"mirror", "paths", "sweep"})
    local_names = {role: directory.resolve().name for role, directory in find_local_models(config).items()}
    values["models"] = {role: local_names.get(role, model) for role, model in config.models}
    for name, system in values["systems"].items():
        system["model"] = local_names.get(get_model_role(name), system["model"])
        system |= {key: Path(system[key]).name for key in ("outputs", "prompt") if system[key]}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(values, sort_keys=False), encoding="utf-8")


def _resolve_setting(config: Config, key: str) -> Any:
    """Sources and local models resolve to content hashes, so that moving them triggers no rerun."""
    match key.split("."):
        case ["sources", name]:
            return identify_source(name, config.paths.get(name))
        case ["seeds", seed]:
            return int(seed)
        case ["models", role] if role in find_local_models(config):
            return _hash_model_files(find_local_models(config)[role])
        case ["models", role]:
            return config.base_models[role]
        case path:
            return reduce(getattr, path, config)
