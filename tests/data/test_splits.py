from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from argframe.data.arguments import Argument
from argframe.data.settings import SplitSettings
from argframe.data.splits import split_arguments, split_groups
from argframe.errors import InputError
from argframe.row_counts import RowCounts

SETTINGS = SplitSettings(seed=13, dev=0.1, omega=0.1, test=0.2)


def build_arguments(rows):
    return [
        Argument(id=str(number), topic=topic, premise=premise, conclusion=conclusion, stance="pro", frame="f")
        for number, (topic, premise, conclusion) in enumerate(rows)
    ]


def build_unrelated_rows(count):
    return [(f"other topic {n}", f"other premise {n}", "c") for n in range(count)]


def test_equal_groups_give_exactly_the_shares():
    assignment = split_groups([f"g{n % 30}" for n in range(90)], {"dev": 0.1, "test": 0.2}, seed=1)
    assert Counter(assignment.values()) == {"train": 21, "dev": 3, "test": 6}


def test_the_seed_determines_the_split():
    groups = [str(n) for n in range(30)]
    assert split_groups(groups, {"test": 0.5}, seed=1) != split_groups(groups, {"test": 0.5}, seed=2)


@pytest.mark.parametrize("seed", range(5))
def test_no_split_is_empty_despite_a_large_group_or_share(seed):
    assignment = split_groups(["giant"] * 97 + ["a", "b", "c"], {"test": 0.8, "dev": 0.1}, seed)
    assert assignment["giant"] == "train"
    assert Counter(assignment.values()) == {"train": 1, "test": 2, "dev": 1}


def test_too_few_groups_are_rejected():
    with pytest.raises(InputError, match=r"need 3 unrelated groups.*the data has 2"):
        split_groups(["a", "b", "a"], {"dev": 0.1, "test": 0.1}, seed=1)


def test_topics_that_share_a_premise_count_as_one():
    rows = [("a", "Rails last.", "x"), ("b", "rails LAST", "y"), *build_unrelated_rows(2)]
    with pytest.raises(InputError, match="need 4 topics, and the arguments have 3"):
        split_arguments(build_arguments(rows), SETTINGS, RowCounts())


def test_a_repeated_pair_is_kept_under_its_lowest_id():
    row_counts = RowCounts()
    rows = [*build_unrelated_rows(9), ("a", "Rails last.", "Build!"), ("b", "rails  last", "build")]
    splits = split_arguments(build_arguments(rows), SETTINGS, row_counts)
    assert sorted(int(argument.id) for split in splits.values() for argument in split) == list(range(10))
    assert row_counts.dropped == {"same premise and conclusion as another argument": 1}


def test_a_larger_dev_share_does_not_change_the_test_split():
    arguments = build_arguments(build_unrelated_rows(40))
    narrow = split_arguments(arguments, SETTINGS, RowCounts())
    wide = split_arguments(arguments, SETTINGS.model_copy(update={"dev": 0.3}), RowCounts())
    assert (len(narrow["dev"]), len(wide["dev"])) == (4, 12)
    assert narrow["test"] == wide["test"]


@pytest.mark.parametrize("shares", [(0.7, 0.2, 0.1), (0, 0.1, 0.1), (10, 5, 5)])
def test_shares_that_imply_an_empty_split_are_rejected(shares):
    with pytest.raises(ValidationError):
        SplitSettings(seed=1, **dict(zip(("dev", "omega", "test"), shares, strict=True)))


def generate_spellings(word, max_number):
    """A strategy for `word` with a number up to `max_number`, in two spellings. The number is its id."""
    spellings = st.sampled_from([word + " {}", word.upper() + "  {}!"])
    return st.builds(str.format, spellings, st.integers(0, max_number))


def extract_ids(texts):
    return {"".join(filter(str.isdigit, text)) + text[0].lower() for text in texts}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(
            generate_spellings("topic", 15), generate_spellings("premise", 25), generate_spellings("claim", 1)
        ),
        max_size=40,
    ),
    st.integers(),
    st.randoms(use_true_random=False),
)
def test_no_topic_or_premise_leaks_and_row_order_does_not_matter(rows, seed, random):
    arguments = build_arguments(rows + build_unrelated_rows(4))
    config = SETTINGS.model_copy(update={"seed": seed})
    row_counts = RowCounts(read=len(arguments))
    splits = split_arguments(arguments, config, row_counts)

    assert all(splits.values())
    assert sum(map(len, splits.values())) == row_counts.kept
    for first_split, second_split in combinations(splits.values(), 2):
        assert not extract_ids(argument.topic for argument in first_split) & extract_ids(
            argument.topic for argument in second_split
        )
        assert not extract_ids(argument.premise for argument in first_split) & extract_ids(
            argument.premise for argument in second_split
        )
    random.shuffle(arguments)
    assert split_arguments(arguments, config, RowCounts()) == splits
