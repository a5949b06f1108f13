"""A table of the page."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

BOLD_MEANING = "The task's leader."


@dataclass(frozen=True)
class Cell:
    value: str | float | None
    format_spec: str = ".1f"
    low: float | None = None
    high: float | None = None
    paper: float | None = None
    """The published figure."""
    bold: bool = False
    """Only for the name of a task's leader."""
    significant: bool | None = None
    """None if it was not tested."""
    tags: tuple[str, ...] = ()
    shade: float = 0.0

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str)

    @property
    def text(self) -> str:
        return self.format_value(self.value) + ("*" if self.significant else "")

    @property
    def interval(self) -> tuple[str, str] | None:
        """The formatted limits, unless they are equal, as for the similarity of a copy."""
        low, high = self.format_value(self.low), self.format_value(self.high)
        return None if low == high else (low, high)

    def format_value(self, value: str | float | None) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        # The option z shows a tiny negative figure as 0.0, without a minus.
        return format(value, self.format_spec.replace(".", "z."))


type Row = Sequence[Cell]


@dataclass(frozen=True)
class Table:
    name: str
    built_from: Sequence[str]
    """The artifacts that hold its figures."""
    columns: Sequence[str]
    rows: Sequence[Row]
    significance: str = ""
    """What a significant cell means."""
    sorted_by: str | None = None

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    def iterate_columns(self) -> Iterator[tuple[str, Sequence[Cell]]]:
        return zip(self.columns, zip(*self.rows, strict=True), strict=True)

    def sort_rows(self, column: str, get_group: Callable[[Row], Hashable] = lambda _: None) -> Self:
        """Order by `column`: numbers from the highest, then texts from A to Z. Groups keep their order."""
        if not self.rows:
            return self
        groups, column_index = list(dict.fromkeys(map(get_group, self.rows))), self.columns.index(column)

        def get_sort_key(row: Row) -> tuple[int, float, str]:
            group_index, value = groups.index(get_group(row)), row[column_index].value
            if value is None or isinstance(value, str):
                return group_index, float("inf"), (value or "").casefold()
            return group_index, -value, ""

        return replace(self, rows=sorted(self.rows, key=get_sort_key), sorted_by=column)
