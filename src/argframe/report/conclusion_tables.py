"""Tables 1 and 3 of Heinisch et al., system choice on Ω, copying, and the effects of the controls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, stdev

from argframe.conclusions.records import Conclusion
from argframe.conclusions.registry import ConclusionRegistry
from argframe.conclusions.variants import split_seed_suffix
from argframe.evaluation.controls import REFERENCE
from argframe.evaluation.judge.records import JudgedWithSetting
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.rouge import compute_rouge
from argframe.evaluation.statistics import (
    Resampler,
    compute_metric_mean,
    estimate_difference,
    estimate_metrics,
)
from argframe.report.rows import ConclusionDifference, ConclusionScore, OmegaScore, SeedSpread, SettingScore
from argframe.text import split_words

Systems = Mapping[str, Sequence[OutputMetrics]]

ALL_FRAMES = "all frames"


def build_score_rows(
    systems: Systems, registry: ConclusionRegistry, resampler: Resampler
) -> Iterator[ConclusionScore]:
    """`systems` may include controls, which the registry lacks."""
    for system, outputs in systems.items():
        for metric, estimate in estimate_metrics(outputs, resampler):
            yield ConclusionScore(
                system=system, oracle=system in registry.oracles, metric=metric, **estimate._asdict()
            )


def build_difference_rows(
    systems: Systems, registry: ConclusionRegistry, resampler: Resampler
) -> Iterator[ConclusionDifference]:
    for spec in registry.specs:
        for comparison, against in registry.get_comparisons(spec).items():
            for metric in systems[spec.name][0].metrics:
                yield _compare_systems(systems, spec.name, against, metric, comparison, resampler)


def build_strongest_rows(
    systems: Systems, registry: ConclusionRegistry, resampler: Resampler
) -> Iterator[ConclusionDifference]:
    """Compare argframe's and external systems with the paper's best non-oracle system in each metric."""
    paper_systems = [spec.name for spec in registry.specs if spec.origin == "paper" and not spec.is_oracle]
    compared_systems = [spec.name for spec in registry.specs if spec.origin in ("argframe", "external")]
    for system in compared_systems if paper_systems else ():
        for metric in systems[system][0].metrics:
            means = {name: compute_metric_mean(systems[name], metric) for name in paper_systems}
            strongest = max(means, key=means.__getitem__)
            yield _compare_systems(systems, system, strongest, metric, "strongest", resampler)


def _compare_systems(
    systems: Systems, system: str, against: str, metric: str, comparison: str, resampler: Resampler
) -> ConclusionDifference:
    estimate = estimate_difference(systems[system], systems[against], metric, resampler)
    return ConclusionDifference(
        system=system, comparison=comparison, against=against, metric=metric, **estimate._asdict()
    )


def build_copying_rows(
    systems: Mapping[str, Sequence[Conclusion]], registry: ConclusionRegistry, resampler: Resampler
) -> Iterator[ConclusionScore]:
    """Yield the copied share of each system and of the references."""

    def measure_copying(output: Conclusion, text: str) -> OutputMetrics:
        return OutputMetrics(
            id=output.id,
            group=output.topic,
            metrics={"copied": 100 * compute_copied_share(text, output.premise)},
        )

    shares = {
        name: [measure_copying(output, output.conclusion) for output in outputs]
        for name, outputs in systems.items()
    }
    references = [measure_copying(output, output.reference) for output in next(iter(systems.values()))]
    return build_score_rows(shares | {REFERENCE: references}, registry, resampler)


def build_seed_rows(systems: Systems) -> Iterator[SeedSpread]:
    means = defaultdict(list)
    for name, outputs in systems.items():
        for metric in outputs[0].metrics:
            means[split_seed_suffix(name)[0], metric].append(compute_metric_mean(outputs, metric))
    for (system, metric), seed_means in means.items():
        yield SeedSpread(
            system=system,
            metric=metric,
            mean=fmean(seed_means),
            deviation=stdev(seed_means) if len(seed_means) > 1 else None,
            lowest=min(seed_means),
            highest=max(seed_means),
            seeds=len(seed_means),
        )


def build_omega_rows(
    systems: Mapping[str, Sequence[Conclusion]], registry: ConclusionRegistry
) -> Iterator[OmegaScore]:
    """The chosen system is the non-oracle system with the highest ROUGE-1 on Ω."""
    means = {system: fmean(map(compute_rouge1_points, outputs)) for system, outputs in systems.items()}
    eligible = (system for system in means if system not in registry.oracles)
    chosen = max(eligible, key=means.__getitem__, default=None)
    for system, mean in means.items():
        yield OmegaScore(system=system, rouge1=mean, chosen=system == chosen)


def compute_rouge1_points(output: Conclusion) -> float:
    return 100 * compute_rouge(output.conclusion, output.reference)["rouge1"]


def compute_copied_share(conclusion: str, premise: str) -> float:
    """Return the share of the word bigrams of `conclusion` that occur in `premise`; 0 if it has none."""
    bigrams, premise_bigrams = list(pairwise(split_words(conclusion))), set(pairwise(split_words(premise)))
    return sum(pair in premise_bigrams for pair in bigrams) / max(1, len(bigrams))


def build_setting_rows(outputs: Iterable[JudgedWithSetting], resampler: Resampler) -> Iterator[SettingScore]:
    groups = defaultdict(list)
    for output in outputs:
        groups[output.setting, output.system].append(output)
    for (setting, system), group_outputs in groups.items():
        for metric, estimate in estimate_metrics(group_outputs, resampler):
            yield SettingScore(setting=setting, system=system, metric=metric, **estimate._asdict())
