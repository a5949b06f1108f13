"""Format the values of several runs as text, with one column for each run."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import batched, groupby, zip_longest
from typing import NamedTuple

EQUAL, ABSENT = "=", "-"
LABEL_WIDTH = 32
"""A longer label gets its own line, unless all columns fit beside it."""
MAX_CELL_WIDTH = 26
GAP = "  "


class ComparisonRow(NamedTuple):
    label: str
    cells: Sequence[str]
    group: str = ""
    """A heading that consecutive rows share."""


def format_table(names: Sequence[str], rows: Sequence[ComparisonRow], width: int) -> Iterator[str]:
    """Columns that exceed `width` continue in further blocks, each of which repeats the first column."""
    if not rows:
        return
    widths = [
        min(MAX_CELL_WIDTH, max(map(len, column)))
        for column in zip(names, *(row.cells for row in rows), strict=True)
    ]
    first_width, other_width = len(GAP) + widths[0], len(GAP) + max(widths[1:])
    available_width = max(LABEL_WIDTH, width - first_width - (len(names) - 1) * other_width)
    label_width = min(available_width, max(len(_indent_label(row)) for row in rows))
    block_size = max(1, (width - label_width - first_width) // other_width)

    def format_row(row: ComparisonRow, indices: Sequence[int]) -> Iterator[str]:
        if len(label := _indent_label(row)) > label_width:
            yield label
            label = ""
        columns = [[label], *(textwrap.wrap(row.cells[index], MAX_CELL_WIDTH) for index in indices)]
        column_widths = [label_width, *(widths[index] for index in indices)]
        for cells in zip_longest(*columns, fillvalue=""):
            yield GAP.join(map(str.ljust, cells, column_widths, strict=True)).rstrip()

    for indices in batched(range(1, len(names)), block_size):
        changed_rows = [row for row in rows if any(row.cells[index] != EQUAL for index in indices)]
        if changed_rows:
            yield from format_row(ComparisonRow("", names), (0, *indices))
        for group, group_rows in groupby(changed_rows, lambda row: row.group):
            if group:
                yield group
            for row in group_rows:
                yield from format_row(row, (0, *indices))


def _indent_label(row: ComparisonRow) -> str:
    return GAP + row.label if row.group else row.label
