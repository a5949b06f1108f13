"""The judge's stored calibration, verdicts and accuracy."""

from argframe.evaluation.measured import OutputMetrics
from argframe.records import Record


class Rule(Record):
    bias: float
    weights: dict[str, float]


class Calibration(Record):
    version: int = 2
    valid: Rule
    novel: Rule


class Verdict(Record):
    validity: float
    novelty: float
    """From 0 to 1."""
    valid: bool
    novel: bool

    @property
    def metrics(self) -> dict[str, float]:
        """On the report's scale."""
        return {
            name: 100.0 * value for name, value in (dict(self) | {"both": self.valid and self.novel}).items()
        }


NO_CONCLUSION = Verdict(validity=0, novelty=0, valid=False, novel=False)
"""For an empty conclusion, on which the signals mean nothing."""


class Accuracy(Record):
    judge: str
    """`default`, or `calibrated` on labels."""
    tested_on: str
    aspect: str
    balanced_accuracy: float | None
    macro_f1: float | None
    n: int


class JudgedConclusion(OutputMetrics):
    """Its metrics are `valid`, `novel` and `both`, each 0 or 100, and the two scores."""

    system: str


class JudgedWithSetting(JudgedConclusion):
    setting: str
    """The requested frame, or the value of `novelty`."""
