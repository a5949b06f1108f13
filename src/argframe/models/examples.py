"""Stored records as tokenised datasets."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from datasets import Dataset
from pydantic import BaseModel

from argframe.errors import InputError
from argframe.models.batching import Encoded
from argframe.row_counts import RowCounts


def load_examples[R: BaseModel](
    path: Path,
    record_class: type[R],
    encode: Callable[[R], Encoded],
    row_counts: RowCounts,
    *,
    limit: int | None = None,
    seed: int = 0,
) -> Dataset:
    """Encode the records of a JSON Lines file, or a seeded sample of `limit` of them."""
    if not path.stat().st_size:
        raise InputError(f"{path} holds no example, so nothing can be trained. Provide more data.")
    with tempfile.TemporaryDirectory() as cache_directory:
        rows = Dataset.from_text(str(path), cache_dir=cache_directory, keep_in_memory=True)
    row_counts.read += len(rows)
    if limit is not None and len(rows) > limit:
        row_counts.record_dropped("beyond max_examples", len(rows) - limit)
        rows = rows.shuffle(seed, keep_in_memory=True).select(range(limit), keep_in_memory=True)
    return rows.map(
        lambda line: encode(record_class.model_validate_json(line)),
        input_columns="text",
        remove_columns="text",
        keep_in_memory=True,
        # Nothing is cached, and computing a fingerprint would pickle everything that `encode` references.
        new_fingerprint="encoded",
    )
