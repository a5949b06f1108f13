"""A table as LaTeX that needs only booktabs, and fits the page of the class `article`.

A table that is too wide or too long becomes several `tabular`s, which repeat its row and column headers.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from argframe.report.latex_text import escape_fragments, estimate_width, split_fragments
from argframe.report.table import BOLD_MEANING, Cell, Table

# Widths are in em of \footnotesize. The limits hold for the options 10pt, 11pt and 12pt.
PAGE_WIDTH = 38.5
PAGE_LINE_COUNT = 44
COLUMN_GAP = 0.8
MIN_TEXT_WIDTH = 8.0
MAX_ROW_HEADER_COUNT = 2


@dataclass(frozen=True)
class Column:
    cells: Sequence[Cell]
    """The header, then one for each row."""

    @cached_property
    def is_text(self) -> bool:
        return all(cell.is_text for cell in self.cells)

    @cached_property
    def max_width(self) -> float:
        """The width at which nothing wraps."""
        return max(sum(widths) for cell in self.cells for widths in _measure_paragraphs(cell))

    @cached_property
    def min_width(self) -> float:
        widest_fragment = max(
            width for cell in self.cells for widths in _measure_paragraphs(cell) for width in widths
        )
        return max(widest_fragment, min(self.max_width, MIN_TEXT_WIDTH) if self.is_text else 0)


def render_latex(table: Table) -> str:
    columns = list(_build_columns(table))
    row_headers = list(takewhile(lambda column: column.is_text, columns[:-1]))[:MAX_ROW_HEADER_COUNT]
    parts = _pack_items(
        columns[len(row_headers) :],
        lambda column: column.min_width + COLUMN_GAP,
        PAGE_WIDTH - sum(column.min_width + COLUMN_GAP for column in row_headers),
    )
    blocks = [tabular for part in parts for tabular in _render_tabulars([*row_headers, *part])]
    if notes := " ".join(_list_notes(table)):
        blocks.append(rf"{{\raggedright {escape_fragments(split_fragments(notes))}\par}}")
    body = "\n\\par\\medskip\n".join(rf"\noindent{block}" for block in blocks)
    opening = rf"\begingroup\footnotesize\setlength{{\tabcolsep}}{{{COLUMN_GAP / 2}em}}"
    return f"{opening}\n{body}\n\\par\\endgroup\n"


def _build_columns(table: Table) -> Iterator[Column]:
    for name, cells in table.iterate_columns():
        yield Column([Cell(name), *cells])
        if any(cell.paper is not None for cell in cells):
            yield Column([Cell(f"{name}, paper"), *(Cell(cell.paper, cell.format_spec) for cell in cells)])


def _list_notes(table: Table) -> Iterator[str]:
    if any(cell.interval for cell in table.cells):
        yield "In brackets: the 95 % interval."
    if any(cell.significant for cell in table.cells):
        yield f"*: {table.significance}"
    if any(cell.bold for cell in table.cells):
        yield f"Bold: {BOLD_MEANING}"


def _render_tabulars(columns: Sequence[Column]) -> Iterator[str]:
    widths = _distribute_widths(columns)
    header, *rows = zip(*(column.cells for column in columns), strict=True)

    def count_row_lines(row: Sequence[Cell]) -> int:
        return max(map(_count_lines, row, widths, strict=True))

    def render_row(row: Sequence[Cell]) -> str:
        return " & ".join(map(_render_cell, row, columns, strict=True)) + r" \tabularnewline"

    layout = "".join(f"p{{{width:.2f}em}}" for width in widths)
    for page_rows in _pack_items(rows, count_row_lines, PAGE_LINE_COUNT - count_row_lines(header)):
        yield "\n".join(
            [
                *(rf"\begin{{tabular}}{{@{{}}{layout}@{{}}}}", r"\toprule", render_row(header), r"\midrule"),
                *map(render_row, page_rows),
                *(r"\bottomrule", r"\end{tabular}"),
            ]
        )


def _distribute_widths(columns: Sequence[Column]) -> list[float]:
    """Share the spare width in proportion to what each column lacks, as HTML's automatic layout does."""
    spare_width = PAGE_WIDTH - sum(column.min_width + COLUMN_GAP for column in columns)
    lacking_width = sum(column.max_width - column.min_width for column in columns)
    share = max(0, min(1, spare_width / lacking_width)) if lacking_width else 0
    return [column.min_width + share * (column.max_width - column.min_width) for column in columns]


def _list_paragraphs(cell: Cell) -> list[list[str]]:
    """Each paragraph as its unbreakable fragments. An interval is a paragraph below its figure."""
    if cell.is_text:
        return [split_fragments(cell.text + "".join(f" ({tag})" for tag in cell.tags)) or [""]]
    intervals = ["[{},\N{NO-BREAK SPACE}{}]".format(*cell.interval)] if cell.interval else []
    return [[text.replace("-", "−")] for text in (cell.text, *intervals)]


def _render_cell(cell: Cell, column: Column) -> str:
    text = r"\par ".join(map(escape_fragments, _list_paragraphs(cell)))
    alignment = r"\raggedright" if column.is_text else r"\raggedleft"
    return rf"{alignment} \textbf{{{text}}}" if cell.bold else f"{alignment} {text}"


def _measure_paragraphs(cell: Cell) -> list[list[float]]:
    return [[estimate_width(text, cell.bold) for text in fragments] for fragments in _list_paragraphs(cell)]


def _count_lines(cell: Cell, column_width: float) -> int:
    return sum(len(_pack_items(widths, float, column_width)) for widths in _measure_paragraphs(cell))


def _pack_items[T](items: Iterable[T], get_size: Callable[[T], float], capacity: float) -> list[list[T]]:
    """Split `items` into runs whose sizes sum to at most `capacity`. A larger item is a run by itself."""
    runs: list[list[T]] = []
    used_size = float("inf")
    for item in items:
        size = get_size(item)
        if used_size + size > capacity:
            runs.append([])
            used_size = 0
        runs[-1].append(item)
        used_size += size
    return runs
