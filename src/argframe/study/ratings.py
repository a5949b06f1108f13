"""Read returned ratings: accept the valid ones, report the others, and count duplicates once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from argframe.data.files import File, list_files, list_visible_paths
from argframe.data.tables import Row, read_table
from argframe.errors import InputError
from argframe.records import Record
from argframe.study.designs import ASPECTS, DESIGNS, FORMAT, NOT_ASKED, SWAPPED, DesignName, Item
from argframe.text import fold_case

COLUMNS = ("format", "study", "rater", "item")
ANSWER_ALIASES = {
    "y": "yes",
    "n": "no",
    "?": "undecided",
    "can't decide": "undecided",
    "can’t decide": "undecided",
}
OTHER_SIDE = {"a": "b", "b": "a"}


class Rating(Record):
    study: str
    rater: str
    item: str
    aspect: str
    answer: str
    """For a pair, it refers to the sides in the key, even if the rater saw them swapped."""
    place: str


class Problem(Record):
    place: str
    problem: str


@dataclass
class ParsedRatings:
    ratings: list[Rating] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def add_problem(self, location: str, problem: str) -> None:
        self.problems.append(Problem(place=location, problem=problem))


def read_ratings(source: Path) -> ParsedRatings:
    """Read every answer in the file or directory `source`. Locations are relative to its directory."""
    parsed = ParsedRatings()
    root = f"{source if source.is_dir() else source.parent}/"

    def report_error(error: InputError) -> None:
        location, _, problem = str(error).removeprefix(root).partition(": ")
        parsed.add_problem(location, problem)

    for path in list_visible_paths(source) or [source]:
        try:
            files = list_files(path)
        except InputError as error:
            if path == source:
                raise
            report_error(error)
            continue
        for file in files:
            try:
                parsed.ratings.extend(_read_file_ratings(file, root, report_error))
            except InputError as error:
                report_error(InputError(f"{error} The rest of the file was not read."))
    return parsed


def filter_ratings(parsed: ParsedRatings, study: str, items: Mapping[str, Item]) -> ParsedRatings:
    """Keep the ratings of `study` for `items`, one for each rater, item and aspect."""
    filtered = ParsedRatings(problems=list(parsed.problems))
    duplicates = defaultdict(list)
    for rating in parsed.ratings:
        if rating.study != fold_case(study):
            filtered.add_problem(rating.place, f"is from the study {rating.study}, and this one is {study}.")
        elif rating.item not in items:
            filtered.add_problem(
                rating.place, "rates a text that is no output of the study's present systems and items."
            )
        elif rating.aspect not in items[rating.item].aspects:
            filtered.add_problem(rating.place, f"{rating.aspect} was not asked of this item.")
        else:
            duplicates[rating.rater, rating.item, rating.aspect].append(rating)
    for first, *others in duplicates.values():
        is_consistent = all(other.answer == first.answer for other in others)
        filtered.ratings += [first] * is_consistent
        for other in others:
            if is_consistent:
                filtered.add_problem(other.place, f"repeats {first.place}, and counts once.")
            else:
                filtered.add_problem(
                    other.place,
                    f"{first.aspect} is also in {first.place}. The answers differ, so none counts.",
                )
    filtered.problems = list(dict.fromkeys(filtered.problems))
    return filtered


def _read_file_ratings(file: File, root: str, report_error: Callable[[InputError], None]) -> Iterator[Rating]:
    has_answer = False
    for row in read_table(file, COLUMNS, ASPECTS, on_invalid_row=report_error):
        for aspect in (aspect for aspect in ASPECTS if row[aspect].casefold() not in ("", NOT_ASKED)):
            has_answer = True
            try:
                yield _parse_rating(row, aspect, row.location.removeprefix(root))
            except InputError as error:
                report_error(error)
    if not has_answer:
        report_error(InputError(f"{file}: holds no answer in a column named one of {', '.join(ASPECTS)}."))


def _parse_rating(row: Row, aspect: str, location: str) -> Rating:
    row.parse_choice("format", {str(FORMAT): FORMAT})
    item = fold_case(row["item"])
    design = DESIGNS.get(cast(DesignName, item.partition("-")[0]))
    if design is None or not row["rater"]:
        raise InputError(f"{location}: lacks its item or its rater.")
    spellings = {answer: answer for answer in design.scale}
    spellings |= {alias: answer for alias, answer in ANSWER_ALIASES.items() if answer in design.scale}
    answer = row.parse_choice(aspect, spellings)
    return Rating(
        study=fold_case(row["study"]),
        rater=fold_case(row["rater"]),
        item=item.removesuffix(SWAPPED),
        aspect=aspect,
        answer=OTHER_SIDE.get(answer, answer) if item.endswith(SWAPPED) else answer,
        place=location,
    )
