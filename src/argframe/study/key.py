"""Sample the items to rate, and record the system of each output."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from argframe.data.arguments import FramedArgument
from argframe.data.frames import FRAMES, OTHER
from argframe.evaluation.controls import RANDOM, REFERENCE, build_control_conclusions
from argframe.reframing.records import Reframing
from argframe.seeds import draw_seeded_sample
from argframe.study.designs import DesignName, Item, KeyEntry
from argframe.text import collapse_whitespace

ConclusionTexts = Mapping[str, Mapping[str, str]]
"""Conclusions by system and argument."""

TASK_ASPECTS = {"partisan": ("trust",), "fear": ("fear",), "own": ("trust", "fear")}


def build_single_entries(
    split: Sequence[FramedArgument],
    conclusions: ConclusionTexts,
    systems: Sequence[str],
    count: int,
    seed: int,
) -> Iterator[KeyEntry]:
    for argument in draw_seeded_sample(split, count, seed, lambda argument: argument.id):
        controls = build_control_conclusions(argument, split, seed)
        texts = {system: conclusions[system][argument.id] for system in systems}
        texts |= {name: controls[name] for name in (REFERENCE, RANDOM) if name in controls}
        for system, text in texts.items():
            yield _build_conclusion_entry("single", argument, {"Conclusion": text}, system=system)


def build_pair_entries(
    split: Sequence[FramedArgument],
    conclusions: ConclusionTexts,
    pairs: Sequence[tuple[str, str]],
    count: int,
    seed: int,
) -> Iterator[KeyEntry]:
    for argument in draw_seeded_sample(split, count, seed, lambda argument: argument.id):
        for system, against in pairs:
            system_text, other_text = conclusions[system][argument.id], conclusions[against][argument.id]
            first, second = sorted((system_text, other_text))
            side = "both" if system_text == other_text else "a" if system_text == first else "b"
            texts = {"A": first, "B": second}
            yield _build_conclusion_entry("pairs", argument, texts, system=system, against=against, side=side)


def build_reframing_entries(
    task: str, outputs: Mapping[str, Sequence[Reframing]], count: int, seed: int
) -> Iterator[KeyEntry]:
    for system, records in outputs.items():
        for output in draw_seeded_sample(
            (output for output in records if output.spans), count, seed, lambda output: output.id
        ):
            # Doubled spaces would identify the released human rewrites.
            shown = {
                "Original": collapse_whitespace(output.text),
                "Version": collapse_whitespace(output.reframed),
            }
            item = Item(design="reframing", shown=shown, aspects=("fluency", "meaning", *TASK_ASPECTS[task]))
            record = f"{task}/{output.id}"
            yield KeyEntry(item_id=item.id, item=item, system=system, record=record, group=record)


def _build_conclusion_entry(
    design: DesignName, argument: FramedArgument, texts: dict[str, str], **entry_fields: Any
) -> KeyEntry:
    shown, aspects = {"Topic": argument.topic, "Premise": argument.premise}, ["valid", "novel"]
    if argument.frame:
        shown["Frame"] = argument.frame
        aspects.append("specific_frame")
    if argument.mapped_frame != OTHER:
        shown["General frame"] = FRAMES[argument.mapped_frame].name
        aspects.append("generic_frame")
    item = Item(design=design, shown=shown | texts, aspects=tuple(aspects))
    return KeyEntry(item_id=item.id, item=item, record=argument.id, group=argument.topic, **entry_fields)
