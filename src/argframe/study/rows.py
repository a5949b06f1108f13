"""The rows of a study's CSV files."""

from argframe.records import Record


class StudyScore(Record):
    design: str
    system: str
    against: str | None
    """In a pair, the other system; otherwise the reference system of the test that gives `p`."""
    aspect: str
    value: float
    low: float | None
    high: float | None
    n: int
    p: float | None


class Agreement(Record):
    design: str
    aspect: str
    items: int
    rated: int
    """Items with at least one answer."""
    answers: int
    kappa: float | None
    alpha: float | None


class Tracking(Record):
    design: str
    aspect: str
    metric: str
    spearman: float | None
    p: float | None
    n: int
