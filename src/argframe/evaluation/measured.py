"""One output's metrics, as stored."""

from argframe.records import Record


class OutputMetrics(Record):
    id: str
    group: str
    """The unit that intervals resample: an argument's topic, or a sentence's own id."""
    metrics: dict[str, float]
    """On the report's scale."""
