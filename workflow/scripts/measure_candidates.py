from pathlib import Path

from argframe.conclusions.records import ScoredCandidate, ScoredCandidates
from argframe.corpora.argument import Argument
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.reference_metrics import reference_metrics
from argframe.evaluation.settings import BertScoreSettings
from argframe.neural.settings import Precision
from argframe.progress import track
from argframe.records import read_records, write_records


def main(
    arguments: Path,
    scored: Path,
    model: Path,
    measured: Path,
    bertscore: BertScoreSettings,
    precision: Precision,
) -> None:
    scorer = BertScorer(model, bertscore, precision)

    def measure(argument: Argument, pool: ScoredCandidates) -> ScoredCandidates:
        texts = [candidate.text for candidate in pool.candidates]
        metrics = reference_metrics([(text, argument.conclusion) for text in texts], scorer)
        candidates = [
            ScoredCandidate(text=text, scores=row) for text, row in zip(texts, metrics, strict=True)
        ]
        return ScoredCandidates(id=pool.id, candidates=candidates)

    rows = list(zip(read_records(arguments, Argument), read_records(scored, ScoredCandidates), strict=True))
    write_records(measured, (measure(*row) for row in track(rows, "arguments")))
