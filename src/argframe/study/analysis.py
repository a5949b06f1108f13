"""Tables 2 and 3 of Heinisch et al. and Table 5 of Chakrabarty et al., from counted ratings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from scipy.stats import spearmanr

from argframe.conclusions.registry import UNFRAMED_SYSTEM
from argframe.data.judgements import LabelledInference
from argframe.evaluation.controls import RANDOM, REFERENCE
from argframe.evaluation.statistics import RATE_BOUNDS, RATE_DIFFERENCE_BOUNDS, Bounds, Resampler
from argframe.reframing.registry import REFERENCE_SYSTEM
from argframe.study.agreement import compute_fleiss_kappa, compute_krippendorff_alpha
from argframe.study.designs import DESIGNS, Item, KeyEntry
from argframe.study.ratings import Rating
from argframe.study.rows import Agreement, StudyScore, Tracking

Metrics = Mapping[tuple[str, str], Mapping[str, float]]
"""Automatic metrics by system and record."""
CellKey = tuple[str, str, str | None, str]
"""Design, system, the other system of a pair, and aspect."""

REFERENCE_BY_DESIGN = {"single": UNFRAMED_SYSTEM, "reframing": REFERENCE_SYSTEM}
BOUNDS_BY_DESIGN: dict[str, Bounds] = {
    "single": RATE_BOUNDS,
    "pairs": RATE_DIFFERENCE_BOUNDS,
    "reframing": (1, 5),
}


def find_majority(answers: Sequence[str]) -> str | None:
    """The answer of more than half of the raters, if there is one."""
    return next((answer for answer, count in Counter(answers).items() if 2 * count > len(answers)), None)


class Study:
    def __init__(self, key: Sequence[KeyEntry], ratings: Iterable[Rating]) -> None:
        self._key = key
        self._items = {entry.item_id: entry.item for entry in key if entry.side != "both"}
        self._answers: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for rating in ratings:
            self._answers[rating.item].setdefault(rating.aspect, []).append(rating.answer)

    def estimate_scores(self, resampler: Resampler) -> Iterator[StudyScore]:
        cells = self._collect_cells()
        groups = {entry.record: entry.group for entry in self._key}
        for (design, system, against, aspect), values in cells.items():
            other = against or REFERENCE_BY_DESIGN[design]
            # A pair's value is a difference already.
            reference_values = (
                dict.fromkeys(values, 0.0) if against else cells.get((design, other, None, aspect), {})
            )
            differences = [
                value - reference_values[record]
                for record, value in values.items()
                if record in reference_values
            ]
            is_tested = system != other and bool(differences)
            yield StudyScore(
                design=design,
                system=system,
                against=other if is_tested or against else None,
                aspect=aspect,
                **resampler.estimate_mean(
                    list(values.values()), [groups[record] for record in values], BOUNDS_BY_DESIGN[design]
                )._asdict(),
                p=resampler.compute_p_value(differences) if is_tested else None,
            )

    def measure_agreement(self) -> Iterator[Agreement]:
        for design, aspect, items in self._list_questions():
            item_answers = [answers for item in items if (answers := self._answers[item].get(aspect))]
            is_numeric = design == "reframing"
            yield Agreement(
                design=design,
                aspect=aspect,
                items=len(items),
                rated=len(item_answers),
                answers=sum(map(len, item_answers)),
                kappa=compute_fleiss_kappa(item_answers),
                alpha=compute_krippendorff_alpha(
                    [list(map(int, row)) for row in item_answers] if is_numeric else item_answers, is_numeric
                ),
            )

    def correlate_metrics(self, metrics: Metrics) -> Iterator[Tracking]:
        """Spearman's ρ, over distinct items, between a metric and the share of yes or the mean rating."""
        points: dict[tuple[str, str, str], dict[str, tuple[float, float]]] = defaultdict(dict)
        # The controls are easy to tell apart, and only the judge has scores for them.
        outputs = (entry for entry in self._key if entry.system not in (REFERENCE, RANDOM))
        for entry in (entry for entry in outputs if entry.item.design != "pairs"):
            for aspect, answers in self._answers[entry.item_id].items():
                rating = fmean(int(answer) if answer.isdigit() else answer == "yes" for answer in answers)
                for metric, value in metrics.get((entry.system, entry.record), {}).items():
                    points[entry.item.design, aspect, metric][entry.item_id] = (value, rating)
        for (design, aspect, metric), by_item in points.items():
            columns = list(zip(*by_item.values(), strict=True))
            is_defined = len(by_item) > 2 and all(len(set(column)) > 1 for column in columns)
            rho, p = spearmanr(*columns) if is_defined else (None, None)
            yield Tracking(design=design, aspect=aspect, metric=metric, spearman=rho, p=p, n=len(by_item))

    def collect_votes(self) -> Iterator[LabelledInference]:
        """The single conclusions with their majority votes, as labels for the judge."""
        for identifier, item in self._items.items():
            if item.design == "single" and (answers := self._answers[identifier]):
                valid, novel = (
                    {"yes": True, "no": False}.get(find_majority(answers.get(aspect, [])) or "")
                    for aspect in ("valid", "novel")
                )
                texts = {name.lower(): item.shown[name] for name in ("Topic", "Premise", "Conclusion")}
                yield LabelledInference(**texts, valid=valid, novel=novel)

    def _collect_cells(self) -> dict[CellKey, dict[str, float]]:
        """Return each cell's values by record. Equal texts are ties, included at the rated share."""
        rated_designs = {entry.item.design for entry in self._key if self._answers[entry.item_id]}
        entries_by_cell: dict[CellKey, list[KeyEntry]] = defaultdict(list)
        for entry in (entry for entry in self._key if entry.item.design in rated_designs):
            for aspect in (*entry.item.aspects, *["both"] * (entry.item.design != "reframing")):
                entries_by_cell[entry.item.design, entry.system, entry.against, aspect].append(entry)
        cells = {}
        for cell, entries in entries_by_cell.items():
            ties = [entry.record for entry in entries if entry.side == "both"]
            values_by_record = {
                entry.record: self._aggregate_answers(entry) for entry in entries if entry.side != "both"
            }
            values = {
                record: by_aspect[cell[-1]]
                for record, by_aspect in values_by_record.items()
                if cell[-1] in by_aspect
            }
            share = len(values) / len(values_by_record) if values_by_record else 1
            cells[cell] = values | dict.fromkeys(ties[: round(share * len(ties))], 0.0)
        return {cell: values for cell, values in cells.items() if values}

    def _aggregate_answers(self, entry: KeyEntry) -> dict[str, float]:
        """Return the mean rating; 100 for a majority of yes and else 0; or for a pair 100, 0 or −100."""
        answers = self._answers[entry.item_id]
        if entry.item.design == "reframing":
            return {aspect: fmean(map(int, aspect_answers)) for aspect, aspect_answers in answers.items()}
        points = {"a": -100, "b": -100, entry.side: 100} if entry.side else {"yes": 100}
        values = {
            aspect: float(points.get(find_majority(aspect_answers) or "", 0))
            for aspect, aspect_answers in answers.items()
        }
        if {"valid", "novel"} <= values.keys():
            values["both"] = values["valid"] if values["valid"] == values["novel"] else 0.0
        return values

    def _list_questions(self) -> Iterator[tuple[str, str, list[str]]]:
        def has_question(item: Item, design: str, aspect: str) -> bool:
            return item.design == design and aspect in item.aspects

        for name, design in DESIGNS.items():
            for aspect in design.questions:
                if items := [key for key, item in self._items.items() if has_question(item, name, aspect)]:
                    yield name, aspect, items
