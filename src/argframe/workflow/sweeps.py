"""Expand the setting `sweep` into one run for each combination of its values."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product, starmap
from math import prod
from typing import Any, NamedTuple

from argframe.config import Config, load_config, merge_settings
from argframe.errors import InputError
from argframe.workflow.run_config import RunConfig, resolve_config

MAX_COMBINATIONS = 100
READABLE_SUFFIX = re.compile(r"[\w.-]{1,120}", re.ASCII)


class Combination(NamedTuple):
    values: dict[str, str]
    """By swept key. A value other than a string is written as JSON."""
    overrides: dict[str, Any]
    """The user's settings with `values` and the run's name, and without the sweep."""
    config: RunConfig


def expand_sweep(overrides: Mapping[str, Any]) -> list[Combination]:
    """Validate every combination. The last key varies fastest."""
    if not overrides.get("sweep"):
        return []
    base = load_config(overrides)
    if (count := prod(map(len, base.sweep.values()))) > MAX_COMBINATIONS:
        raise InputError(f"config: sweep has {count} combinations, and the limit is {MAX_COMBINATIONS}.")
    rows = product(*base.sweep.values())
    return [_build_combination(base, overrides, dict(zip(base.sweep, row, strict=True))) for row in rows]


def describe_runs(combinations: Sequence[Combination]) -> list[tuple[str, dict[str, str]]]:
    return [(combination.config.name, combination.values) for combination in combinations]


def _build_combination(base: Config, overrides: Mapping[str, Any], values: dict[str, Any]) -> Combination:
    texts = {key: value if isinstance(value, str) else json.dumps(value) for key, value in values.items()}
    layers = [
        {key: value for key, value in overrides.items() if key != "sweep"},
        *starmap(_nest_value, values.items()),
        {"name": f"{base.name}-{_derive_suffix(texts)}"},
    ]
    merged = reduce(merge_settings, layers)
    try:
        return Combination(texts, merged, resolve_config(load_config(merged)))
    except InputError as error:
        described = ", ".join(f"{key}={text}" for key, text in texts.items())
        raise InputError(f"sweep, with {described}: {error}") from None


def _nest_value(dotted_key: str, value: Any) -> Any:
    return reduce(lambda inner, key: {key: inner}, reversed(dotted_key.split(".")), value)


def _derive_suffix(values: Mapping[str, str]) -> str:
    """It depends on `values` alone, so that extending a sweep keeps the names of its runs."""
    suffix = "-".join(f"{key}-{value}" for key, value in sorted(values.items()))
    return suffix if READABLE_SUFFIX.fullmatch(suffix) else hashlib.sha256(suffix.encode()).hexdigest()[:10]
