"""The numbers of rows that a step read, dropped and changed, so that every loss is reported."""

from typing import Self

from pydantic import BaseModel, Field


class RowCounts(BaseModel):
    read: int = 0
    dropped: dict[str, int] = Field(default_factory=dict)
    """The number of dropped rows, by reason."""
    changed: dict[str, int] = Field(default_factory=dict)
    """The number of rows that were kept but altered, for example truncated, by reason."""

    @property
    def kept(self) -> int:
        return self.read - sum(self.dropped.values())

    def record_dropped(self, reason: str, count: int = 1) -> None:
        _add_count(self.dropped, reason, count)

    def record_changed(self, reason: str, count: int = 1) -> None:
        _add_count(self.changed, reason, count)

    def merge_counts(self, other: Self) -> None:
        self.read += other.read
        for reason, count in other.dropped.items():
            self.record_dropped(reason, count)
        for reason, count in other.changed.items():
            self.record_changed(reason, count)


def _add_count(counts: dict[str, int], reason: str, count: int) -> None:
    if count:
        counts[reason] = counts.get(reason, 0) + count
