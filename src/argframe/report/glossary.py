"""Explain the systems, metrics and symbols of a table, from `resources/report/glossary.yaml`."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from argframe.conclusions.registry import ConclusionRegistry
from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.reframing.registry import ReframingRegistry
from argframe.report.leaders import CONCLUSION_TASK
from argframe.report.table import BOLD_MEANING, Table
from argframe.systems import SystemSpec

GLOSSARY = read_yaml(locate_resource("report/glossary.yaml"))


class Legend(NamedTuple):
    """Each field maps terms to their definitions."""

    metrics: dict[str, str]
    symbols: dict[str, str]
    systems: dict[str, str]


class Glossary:
    def __init__(self, conclusions: ConclusionRegistry, reframing: ReframingRegistry) -> None:
        self._systems = {
            "conclusion_systems": _describe_origins(conclusions.specs) | GLOSSARY["conclusion_systems"],
            "reframing_systems": _describe_origins(reframing.specs) | GLOSSARY["reframing_systems"],
        }

    def summarise_system(self, system: str, task: str) -> str:
        """The first sentence of the definition."""
        definition: str = self._systems[
            "conclusion_systems" if task == CONCLUSION_TASK else "reframing_systems"
        ][system]
        return definition.partition(". ")[0].removesuffix(".")

    def explain_systems(self, labels: Iterable[str], section: str) -> dict[str, str]:
        """Define the systems that `labels` name. A name with + is defined part by part."""
        definitions = {name: text for name, text in self._systems[section].items() if "+" not in name}
        return _find_definitions(labels, definitions)

    def explain_table(self, table: Table) -> Legend:
        sections: dict[str, Any] = next(
            (entry for pattern, entry in GLOSSARY["tables"].items() if fnmatchcase(table.name, pattern)), {}
        )
        labels = [*table.columns, *(cell.text for cell in table.cells if cell.is_text)]
        return Legend(
            _find_definitions(labels, ChainMap(*(GLOSSARY[name] for name in sections.get("metrics", ())))),
            _explain_symbols(table),
            self.explain_systems(labels, sections["systems"]) if "systems" in sections else {},
        )


def _describe_origins(specs: Iterable[SystemSpec]) -> dict[str, str]:
    return {spec.name: GLOSSARY["origins"][spec.origin] for spec in specs}


def _find_definitions(labels: Iterable[str], definitions: Mapping[str, str]) -> dict[str, str]:
    """The definitions of the terms that occur in `labels` as whole words, in the order of occurrence."""
    terms = "|".join(map(re.escape, sorted(definitions, key=len, reverse=True)))
    found = re.findall(rf"(?<![\w-])(?:{terms})(?![\w-])", "\n".join(labels)) if terms else []
    return {term: definitions[term] for term in found}


def _explain_symbols(table: Table) -> dict[str, str]:
    cells = table.cells
    symbols = [
        (
            "a to b",
            "The 95 % confidence interval, unless it has no width.",
            any(cell.interval for cell in cells),
        ),
        ("paper", "The published figure.", any(cell.paper is not None for cell in cells)),
        ("*", table.significance, any(cell.significant is not None for cell in cells)),
        ("Bold", BOLD_MEANING, any(cell.bold for cell in cells)),
        ("▼ ▲", "The column by which the rows are sorted.", table.sorted_by is not None),
    ]
    tags = {tag: GLOSSARY["tags"][tag] for cell in cells for tag in cell.tags}
    return {symbol: definition for symbol, definition, is_used in symbols if is_used} | tags
