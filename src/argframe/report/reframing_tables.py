"""Table 4 of Chakrabarty et al., with further metrics that complement similarity."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler, compute_paired_differences, estimate_metrics
from argframe.records import read_records
from argframe.reframing.records import MeasuredReframing
from argframe.report.rows import ReframingScore, ReframingTest

Systems = Mapping[str, Sequence[OutputMetrics]]


def read_metrics_by_task(files: Iterable[Path]) -> dict[str, Systems]:
    """Each file's parent directory is named after its task."""
    tasks: dict[str, dict[str, list[OutputMetrics]]] = defaultdict(lambda: defaultdict(list))
    for path in files:
        for output in read_records(path, MeasuredReframing):
            tasks[path.parent.name][output.system].append(output)
    return dict(tasks)


def build_score_rows(task: str, systems: Systems, resampler: Resampler) -> Iterator[ReframingScore]:
    for system, outputs in systems.items():
        for metric, estimate in estimate_metrics(outputs, resampler):
            yield ReframingScore(task=task, system=system, metric=metric, **estimate._asdict())


def build_significance_rows(
    task: str, systems: Systems, reference: str, resampler: Resampler
) -> Iterator[ReframingTest]:
    """Test every other system against `reference`."""
    other_systems = dict(systems)
    reference_outputs = other_systems.pop(reference)
    for system, outputs in other_systems.items():
        for metric in outputs[0].metrics:
            differences = compute_paired_differences(outputs, reference_outputs, metric)
            yield ReframingTest(
                task=task,
                system=system,
                against=reference,
                metric=metric,
                difference=fmean(differences),
                p=resampler.compute_p_value(differences),
                n=len(differences),
            )
