from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from argframe.conclusions.records import Conclusion
from argframe.data.arguments import FramedArgument
from argframe.errors import InputError
from argframe.records import read_records, write_records
from argframe.reframing.records import Reframing
from argframe.study.key import build_pair_entries, build_reframing_entries, build_single_entries
from argframe.study.selection import Selection


def main(
    key: Path,
    selection: Selection,
    single_items: int,
    pair_items: int,
    reframing_items: int,
    seed: int,
    arguments: Path | None = None,
    conclusions: Sequence[Path] = (),
    reframings: Sequence[Path] = (),
) -> None:
    split = list(read_records(arguments, FramedArgument)) if arguments else []
    texts_by_system = {
        path.stem: {row.id: row.conclusion for row in read_records(path, Conclusion)} for path in conclusions
    }
    tasks: dict[str, dict[str, list[Reframing]]] = defaultdict(dict)
    for path in reframings:
        tasks[path.parent.name][path.stem] = list(read_records(path, Reframing))
    entries = [
        *build_single_entries(split, texts_by_system, selection.single, single_items, seed),
        *build_pair_entries(split, texts_by_system, selection.pairs, pair_items, seed),
        *(entry for task in tasks.items() for entry in build_reframing_entries(*task, reframing_items, seed)),
    ]
    if not entries:
        raise InputError("config: the study has nothing to rate. Raise `items` in one of its designs.")
    write_records(key, entries)
