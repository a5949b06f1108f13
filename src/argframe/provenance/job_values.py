"""Collect the values that several jobs recorded under the same keys."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from argframe.provenance.changes import flatten_settings, format_value
from argframe.provenance.record import JobRecord

SYSTEM_SETTINGS = ("system", "conclusion_registry", "reframing_registry")


def extract_settings(record: JobRecord) -> dict[str, Any]:
    """The job's settings by dotted key, except those that describe a source, a base model or a system."""
    if record.script.startswith("fetch_"):
        return {}
    settings = flatten_settings(record.settings)
    return {key: value for key, value in settings.items() if key.partition(".")[0] not in SYSTEM_SETTINGS}


def merge_values(mappings: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """Return each key's formatted value, or all its values joined if the mappings disagree."""
    values = defaultdict(set)
    for mapping in mappings:
        for key, value in mapping.items():
            values[key].add(format_value(value))
    return {key: " and ".join(sorted(distinct)) for key, distinct in sorted(values.items())}
