"""Describe the differences between two mappings of settings or hashes."""

import json
from collections.abc import Mapping
from typing import Any

UNSET = "unset"


def flatten_settings(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Flatten nested mappings into one mapping with dotted keys."""
    flattened: dict[str, Any] = {}
    for key, value in settings.items():
        flattened |= (
            flatten_settings(value, f"{prefix}{key}.")
            if isinstance(value, Mapping)
            else {f"{prefix}{key}": value}
        )
    return flattened


def describe_setting_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """Return lines such as `rerank.loss: absolute → squared`."""
    old, new = flatten_settings(before), flatten_settings(after)
    return [
        f"{key}: {format_value(old.get(key, UNSET))} → {format_value(new.get(key, UNSET))}"
        for key in find_changed_keys(old, new)
    ]


def find_changed_keys(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    return sorted(key for key in {*before, *after} if before.get(key, UNSET) != after.get(key, UNSET))


def format_value(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
