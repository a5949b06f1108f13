"""Write each rater's items as one offline page and as spreadsheets, without any system name."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from argframe.io import write_csv
from argframe.locations import locate_resource
from argframe.records import Record
from argframe.seeds import derive_seed, draw_seeded_sample
from argframe.study.designs import ASPECTS, DESIGNS, FORMAT, NOT_ASKED, SWAPPED, DesignName, Item
from argframe.study.settings import Panel


class PacketItem(Record):
    """An item as one rater sees it."""

    id: str
    design: DesignName
    shown: dict[str, str]
    aspects: tuple[str, ...]


def assign_items(items: Iterable[Item], panel: Panel, seed: int) -> dict[str, list[PacketItem]]:
    """Assign round-robin, so counts differ by at most one. Items are shuffled within each design."""
    assignments: dict[str, list[PacketItem]] = {rater: [] for rater in panel.raters}
    distinct = {item.id: item for item in items}
    for index, item in enumerate(draw_seeded_sample(distinct.values(), None, seed, lambda item: item.id)):
        for slot in range(index * panel.ratings_per_item, (index + 1) * panel.ratings_per_item):
            rater = panel.raters[slot % len(panel.raters)]
            assignments[rater].append(
                _create_packet_item(item, random.Random(derive_seed(seed, rater, item.id)))
            )
    order = list(DESIGNS)
    return {
        rater: sorted(
            packet_items,
            key=lambda item: (order.index(item.design), derive_seed(seed, "order", rater, item.id)),
        )
        for rater, packet_items in assignments.items()
    }


def write_packets(output_directory: Path, study: str, assignments: dict[str, list[PacketItem]]) -> None:
    templates = Environment(
        loader=FileSystemLoader(locate_resource("study")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
    sheets_directory = output_directory / "sheets"
    sheets_directory.mkdir(parents=True)
    # The same columns for every rater, so that saved files can be joined.
    headings = sorted(
        {heading for packet_items in assignments.values() for item in packet_items for heading in item.shown}
    )
    for rater, packet_items in assignments.items():
        designs = {
            name: design
            for name, design in DESIGNS.items()
            if any(item.design == name for item in packet_items)
        }
        packet = {
            "format": FORMAT,
            "study": study,
            "rater": rater,
            "aspects": ASPECTS,
            "headings": headings,
            "designs": {name: design.model_dump() for name, design in designs.items()},
            "items": [item.model_dump() for item in packet_items],
        }
        page = templates.get_template("packet.html").render(packet=packet, designs=designs)
        (output_directory / f"{rater}.html").write_text(page, encoding="utf-8")
        for name in designs:
            _write_sheet(
                sheets_directory / f"{rater}-{name}.csv",
                study,
                rater,
                [item for item in packet_items if item.design == name],
            )
    page = templates.get_template("sheet_instructions.html").render(designs=DESIGNS)
    (sheets_directory / "instructions.html").write_text(page, encoding="utf-8")


def _create_packet_item(item: Item, generator: random.Random) -> PacketItem:
    if item.design == "pairs" and generator.random() < 0.5:
        shown = item.shown | {"A": item.shown["B"], "B": item.shown["A"]}
        return PacketItem(id=item.id + SWAPPED, design=item.design, shown=shown, aspects=item.aspects)
    return PacketItem(id=item.id, **dict(item))


def _write_sheet(path: Path, study: str, rater: str, packet_items: Sequence[PacketItem]) -> None:
    headings = list(max(packet_items, key=lambda item: len(item.shown)).shown)
    headings += dict.fromkeys(name for item in packet_items for name in item.shown if name not in headings)
    aspects = list(DESIGNS[packet_items[0].design].questions)
    rows = (
        [
            *(FORMAT, study, rater, item.id),
            *(item.shown.get(heading, "") for heading in headings),
            *("" if aspect in item.aspects else NOT_ASKED for aspect in aspects),
        ]
        for item in packet_items
    )
    write_csv(path, ["format", "study", "rater", "item", *headings, *aspects], rows, with_bom=True)
