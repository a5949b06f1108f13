"""Select the systems that each design compares."""

from collections.abc import Sequence
from dataclasses import dataclass

from argframe.conclusions.registry import ConclusionRegistry
from argframe.errors import InputError
from argframe.reframing.registry import STUDY_CONTROLS, ReframingRegistry
from argframe.study.settings import StudySettings


@dataclass(frozen=True)
class Selection:
    single: list[str]
    pairs: list[tuple[str, str]]
    reframing: dict[str, list[str]]
    """By task, with the unchanged input and, where there is one, the human rewrite."""

    @property
    def conclusions(self) -> list[str]:
        return list(dict.fromkeys([*self.single, *(system for pair in self.pairs for system in pair)]))


def select_systems(
    study: StudySettings, conclusion_registry: ConclusionRegistry, reframing_registry: ReframingRegistry
) -> Selection:
    specs = conclusion_registry.specs
    steps = [
        (spec.name, previous)
        for spec in specs
        if (previous := conclusion_registry.get_comparisons(spec).get("step-before"))
    ]
    by_task = {
        task: [spec.name for spec in reframing_registry.list_reported_specs(task)]
        for task in reframing_registry.released
    }
    single = study.single.systems or [spec.name for spec in specs if spec.is_studied]
    pairs = study.pairs.systems or steps
    reframing = study.reframing.systems or [
        spec.name for spec in reframing_registry.specs if spec.is_studied and spec.is_reported
    ]
    _validate_system_names("single", single, [spec.name for spec in specs])
    _validate_system_names(
        "pairs", [system for pair in pairs for system in pair], [spec.name for spec in specs]
    )
    _validate_system_names(
        "reframing", reframing, sorted({system for systems in by_task.values() for system in systems})
    )
    unchanged, human = STUDY_CONTROLS
    ordered_names = dict.fromkeys([unchanged, *reframing, human])
    return Selection(
        list(dict.fromkeys(single)) if study.single.items else [],
        list(dict.fromkeys(pairs)) if study.pairs.items else [],
        {
            task: [name for name in ordered_names if name in task_systems]
            for task, task_systems in by_task.items()
            if study.reframing.items
        },
    )


def _validate_system_names(design: str, requested: Sequence[str], available: Sequence[str]) -> None:
    if unknown := [system for system in requested if system not in available]:
        raise InputError(
            f"config: study.{design}.systems: there is no system {unknown[0]}. "
            f"Choose from: {', '.join(available)}."
        )
