"""Seeds that depend on the identity of an item, never on the processing order."""

import hashlib
from collections.abc import Callable, Iterable


def derive_seed(seed: int, *names: str | int) -> int:
    """A 63-bit seed for the item that `names` identify, such as a record's id or a training step."""
    digest = hashlib.sha256(repr((seed, *names)).encode()).digest()
    return int.from_bytes(digest[:8]) >> 1


def draw_seeded_sample[T](
    items: Iterable[T], size: int | None, seed: int, get_id: Callable[[T], str]
) -> list[T]:
    """Sample `size` items, or shuffle all if it is None. A smaller sample is a prefix of a larger one."""
    return sorted(items, key=lambda item: derive_seed(seed, "sample", get_id(item)))[:size]
