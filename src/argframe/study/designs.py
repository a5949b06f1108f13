"""The three designs, and what a rater is shown."""

import hashlib
import json
from typing import Literal

from pydantic import TypeAdapter

from argframe.io import read_yaml
from argframe.locations import locate_resource
from argframe.records import Record

DesignName = Literal["single", "pairs", "reframing"]

FORMAT = 1
"""The format version of returned ratings. It also covers the derivation of item ids."""
NOT_ASKED = "n/a"
SWAPPED = "x"
"""The suffix of the id of a pair that was shown with its sides swapped."""


class Design(Record):
    title: str
    scale: dict[str, str]
    """Each answer with its label. A numeric scale is labelled at its ends."""
    instructions: list[str]
    hints: dict[str, str]
    """By heading, an explanation that is shown with every item."""
    examples: list[str]
    questions: dict[str, str]
    """By aspect."""


DESIGNS = TypeAdapter(dict[DesignName, Design]).validate_python(
    read_yaml(locate_resource("study/designs.yaml"))
)
ASPECTS = tuple(dict.fromkeys(aspect for design in DESIGNS.values() for aspect in design.questions))


class Item(Record):
    design: DesignName
    shown: dict[str, str]
    """The texts, by their heading."""
    aspects: tuple[str, ...]

    @property
    def id(self) -> str:
        """A hash of the exact texts, so that no other output can inherit the item's ratings."""
        digest = hashlib.sha256(json.dumps([self.shown, self.aspects], sort_keys=True).encode())
        return f"{self.design}-{digest.hexdigest()[:16]}"


class KeyEntry(Record):
    """One system's output, and the item under which it is rated. Equal outputs share an item."""

    item_id: str
    item: Item
    system: str
    against: str | None = None
    side: Literal["a", "b", "both"] | None = None
    """In a pair, the side of the system's text. A pair of equal texts is a tie, and is not rated."""
    record: str
    """The argument's id, or the task and the text's id."""
    group: str
