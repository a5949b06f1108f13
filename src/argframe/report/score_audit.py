"""Summarize the provenance chain of one number on one screen."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Any

from argframe.provenance.audit import SHORT_HASH_LENGTH, Audit, build_audit, format_job_origin
from argframe.provenance.chain import Chain
from argframe.provenance.changes import flatten_settings
from argframe.provenance.job_values import extract_settings, merge_values
from argframe.provenance.record import JobRecord
from argframe.provenance.verify import verify_chain
from argframe.report.score_chain import affects_metric, prune_chain
from argframe.report.score_selection import Score

SCREEN_WIDTH, SCREEN_HEIGHT = 100, 40
INDENT = "  "


class ScoreAudit(Audit):
    scores: list[Score]
    settings: dict[str, str]
    """Those of all jobs, except the ones that affect only other metrics."""


def build_score_audit(chain: Chain, scores: list[Score], verify: bool) -> ScoreAudit:
    """`chain` is that of the whole table, from which `scores` are selected."""
    chain = prune_chain(chain, scores)
    audit = build_audit(chain, verify_chain(chain) if verify else None)
    settings = merge_values(_select_settings(record, scores[0].metric) for record in chain.records.values())
    return ScoreAudit(**dict(audit), scores=scores, settings=settings)


def _select_settings(record: JobRecord, metric: str) -> dict[str, Any]:
    """Include the system's options, as only they name a model on a server."""
    options = {
        key: value
        for key, value in flatten_settings(record.settings).items()
        if key.startswith("system.options.")
    }
    settings = extract_settings(record) | options
    return {key: value for key, value in settings.items() if affects_metric(record, key, metric)}


def format_score_audit(audit: ScoreAudit) -> list[str]:
    title = f"{audit.scores[0].metric} of {audit.scores[0].system} in {audit.result}"
    lost_records = (f"the record of {name} {problem}" for name, problem in audit.lost_records.items())
    sources = (
        f"{name.removeprefix('sources/')}: {source.credit}; licence: {source.licence}"
        for name, source in audit.sources.items()
    )
    lines = [
        *_format_section(title, map(_format_score, audit.scores)),
        *_format_section("Not traced", lost_records),
        *_format_jobs(audit),
        *_format_section("Trained models", _list_trained_models(audit)),
        *_format_section("Base models", _list_base_models(audit)),
        *_format_section("Sources", sources),
    ]
    return lines + _format_settings(audit.settings, SCREEN_HEIGHT - len(lines))


def _format_section(title: str, entries: Iterable[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(
        SCREEN_WIDTH, INDENT, 2 * INDENT, break_long_words=False, break_on_hyphens=False
    )
    lines = [line for entry in entries for line in wrapper.wrap(entry)]
    return [f"{title}:", *lines] if lines else []


def _format_score(score: Score) -> str:
    statistics = {name: value for name, value in score.statistics.items() if value is not None}
    parts = [str(statistics.pop("value"))] if "value" in statistics else []
    if {"low", "high"} <= statistics.keys():
        parts.append(f"95 % interval [{statistics.pop('low')}, {statistics.pop('high')}]")
    text = ", ".join([*parts, *(f"{name}={value}" for name, value in statistics.items())])
    labels = ", ".join(f"{column}={value}" for column, value in score.labels.items())
    return f"{labels}: {text}" if labels else text


def _format_jobs(audit: Audit) -> Iterator[str]:
    """Count the jobs by origin and script. Upstream jobs come first."""
    records = {
        name: record for name, record in audit.records.items() if not record.script.startswith("fetch_")
    }
    graph = {name: [key for key in record.inputs if key in records] for name, record in records.items()}
    # A job with several outputs has a copy of its record for each.
    jobs = {tuple(records[name].outputs): records[name] for name in TopologicalSorter(graph).static_order()}
    counts_by_origin: dict[str, Counter[str]] = defaultdict(Counter)
    for record in jobs.values():
        counts_by_origin[format_job_origin(record)][record.script] += 1
    for origin, counts in counts_by_origin.items():
        scripts = (script if count == 1 else f"{script}×{count}" for script, count in counts.items())
        yield from _format_section(f"Jobs {origin}", [", ".join(scripts)])


def _list_trained_models(audit: Audit) -> list[str]:
    names = (name for name in audit.records if name.startswith("models/") and name not in audit.base_models)
    return [", ".join(name.removeprefix("models/") for name in names)]


def _list_base_models(audit: Audit) -> Iterator[str]:
    roles = defaultdict(list)
    for artifact, model in audit.base_models.items():
        roles[model].append(artifact.removeprefix("models/base/"))
    for model, model_roles in roles.items():
        revision = (model.revision or "local")[:SHORT_HASH_LENGTH]
        yield f"{', '.join(model_roles)}: {model.name}@{revision}; licence: {model.licence or 'not stated'}"


def _format_settings(settings: Mapping[str, str], max_line_count: int) -> list[str]:
    """Return the most detailed layout that has at most `max_line_count` lines, or else the shortest."""
    for lines in _generate_setting_layouts(settings):
        if len(lines) <= max_line_count:
            break
    return lines


def _generate_setting_layouts(settings: Mapping[str, str]) -> Iterator[list[str]]:
    """A line for each key, then one paragraph in which ever more groups are collapsed, the deepest first."""
    entries = list(_format_group(settings, "", collapsed=()))
    yield _format_section("Settings", entries)
    yield _format_section("Settings", [", ".join(entries)])
    sizes = Counter(key[: dot.end()] for key in settings for dot in re.finditer(r"\.", key))
    prefixes = sorted(sizes, key=lambda prefix: (prefix.count("."), sizes[prefix]), reverse=True)
    for count in range(1, len(prefixes) + 1):
        paragraph = ", ".join(_format_group(settings, "", collapsed=prefixes[:count]))
        yield _format_section("Settings ({…N} is a group of N, which --json lists)", [paragraph])


def _format_group(settings: Mapping[str, str], prefix: str, collapsed: Container[str]) -> Iterator[str]:
    """Yield `name=value` or `name{...}` for each child of `prefix`, with which all keys start."""
    children: dict[str, dict[str, str]] = defaultdict(dict)
    for key, value in settings.items():
        children[key.removeprefix(prefix).partition(".")[0]][key] = value
    for name, child in children.items():
        child_prefix = f"{prefix}{name}."
        if len(child) == 1 or prefix + name in child:
            yield from (f"{key.removeprefix(prefix)}={value}" for key, value in child.items())
        elif child_prefix in collapsed:
            yield f"{name}{{…{len(child)}}}"
        else:
            yield f"{name}{{{', '.join(_format_group(child, child_prefix, collapsed))}}}"
