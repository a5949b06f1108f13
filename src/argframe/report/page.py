"""The report as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from argframe import artifacts
from argframe.evaluation.statistics import SIGNIFICANCE_LEVEL
from argframe.locations import locate_resource
from argframe.provenance.chain import trace_chain
from argframe.provenance.hashes import hash_file
from argframe.reframing.edits import split_diff
from argframe.report.cells import METRICS
from argframe.report.contents import Report
from argframe.report.exports import export_table, format_export_command
from argframe.report.glossary import GLOSSARY, Glossary
from argframe.report.page_tables import build_page_tables
from argframe.report.plots import plot_intervals, plot_novelty, plot_training
from argframe.report.table import Table


def render_page(report: Report, export_directory: Path) -> str:
    """Also write each table to `export_directory`, as CSV and LaTeX."""
    tables = build_page_tables(report)
    export_directory.mkdir(parents=True, exist_ok=True)
    exports = {name: export_table(table, export_directory) for name, table in tables.items()}
    templates = Environment(
        loader=FileSystemLoader(locate_resource("report")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    trace_cached_chain = cache(lambda sources: trace_chain(report.run, sources))
    templates.filters.update(encode_data_url=_encode_data_url, hash_file=hash_file)
    templates.globals.update(
        tables=tables,
        exports=exports,
        export_path=f"results/{report.name}/{artifacts.EXPORTED_TABLES}",
        rebuild_command=format_export_command(
            report.name, is_trial=bool(report.limit), reads_local_files=report.reads_local_files
        ),
        reads_local_files=report.reads_local_files,
        glossary=Glossary(report.conclusion_registry, report.reframing_registry),
        descriptions=GLOSSARY,
        metric_titles=METRICS,
        significance_level=SIGNIFICANCE_LEVEL,
        trace_table_chain=lambda table: trace_cached_chain(tuple(table.built_from)),
        plot_metric_intervals=_plot_metric_intervals,
        plot_novelty=plot_novelty,
        plot_training=plot_training,
        split_diff=split_diff,
        group_outputs_by_input=_group_outputs_by_input,
    )
    return templates.get_template("page.html").render(vars(report))


def _encode_data_url(content: str | Path, media_type: str) -> str:
    data = content.read_bytes() if isinstance(content, Path) else content.encode()
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _plot_metric_intervals(table: Table) -> dict[str, str]:
    systems = [row[0].text for row in table.rows]
    columns = dict(table.iterate_columns())
    return {metric: plot_intervals(metric, systems, columns[metric]) for metric in METRICS.values()}


def _group_outputs_by_input(outputs: Mapping[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    """Yield each input's outputs by system."""
    by_id: dict[str, dict[str, Any]] = {}
    for system, records in outputs.items():
        for record in records:
            by_id.setdefault(record.id, {})[system] = record
    return iter(by_id.values())
