"""A table's files for download, and the command that rebuilds them."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from argframe import artifacts
from argframe.io import write_csv
from argframe.report.latex import render_latex
from argframe.report.table import Table
from argframe.trial import NAME_SUFFIX
from argframe.workflow.project import format_rebuild_command


def export_table(table: Table, directory: Path) -> dict[str, Path]:
    """Write `<name>.csv` and `<name>.tex`, and return them by the name of their format."""
    files = {"CSV": directory / f"{table.name}.csv", "LaTeX": directory / f"{table.name}.tex"}
    columns = dict(_build_csv_columns(table))
    write_csv(files["CSV"], list(columns), zip(*columns.values(), strict=True))
    files["LaTeX"].write_text(render_latex(table), encoding="utf-8")
    return files


def format_export_command(run_name: str, *, is_trial: bool, reads_local_files: bool) -> str:
    """The command takes its settings from the run directory, unless they include paths of this machine."""
    if reads_local_files:
        return f"{format_rebuild_command([artifacts.EXPORTED_TABLES], run_name)} --force"
    run_directory = f"results/{run_name}"
    command = [
        *("argframe", "run", "--cores", "all", f"{run_directory}/{artifacts.EXPORTED_TABLES}", "--force"),
        *("--configfile", f"{run_directory}/{artifacts.SAVED_CONFIG}", "--replace-workflow-config"),
    ]
    if is_trial:  # The saved name has the suffix already, and a trial would append it again.
        command += ["--config", f"name={run_name.removesuffix(NAME_SUFFIX)}"]
    return shlex.join(command)


def _build_csv_columns(table: Table) -> Iterator[tuple[str, list[object]]]:
    for name, cells in table.iterate_columns():
        yield name, [cell.value for cell in cells]
        for part in ("low", "high", "paper", "significant"):
            values = [getattr(cell, part) for cell in cells]
            if any(value is not None for value in values):
                yield f"{name} {part}", values
        if any(cell.tags for cell in cells):
            yield "note" if name == "system" else f"{name} note", [", ".join(cell.tags) for cell in cells]
