import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.conclusions.systems.consensus.verifier_examples import (
    build_argument_examples,
    build_key_point_examples,
    reverse_negation,
    swap_roles,
    truncate_claim,
)
from argframe.data.arguments import Argument
from argframe.data.judgements import LabelledInference
from argframe.text import split_words

CLAIMS = st.lists(st.sampled_from(["Rents", "deter", "the", "EU", "is", "not", "é", "-"]), max_size=8).map(
    " ".join
)


def make_argument(index, conclusion, stance=None, frame=""):
    return Argument(
        id=str(index),
        topic="Rent caps",
        premise="Builders leave.",
        conclusion=conclusion,
        stance=stance,
        frame=frame,
    )


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Caps will deter builders", "Caps will not deter builders"),
        ("Caps do not help", "Caps do help"),
        ("Tenants can't pay", "Tenants can't pay"),
        ("Tenants cannot pay", "Tenants can pay"),
        ("Caps deter builders, notably", "Caps deter builders, notably"),
    ],
)
def test_reverse_negation(claim, expected):
    assert reverse_negation(claim) == expected


def test_swapped_roles_keep_the_capital_at_the_start():
    assert swap_roles("Caps deter the builders.", random.Random(0)) == "Builders deter the caps."


@given(CLAIMS, st.randoms())
def test_swapped_roles_keep_every_word(claim, generator):
    assert Counter(split_words(swap_roles(claim, generator))) == Counter(split_words(claim))


def test_a_claim_is_truncated_at_a_function_word():
    assert (
        truncate_claim("Rent caps deter builders from cities", random.Random(0))
        == "Rent caps deter builders from"
    )


def test_every_kind_of_error_occurs_under_its_label():
    arguments = [
        make_argument(index, "Caps will deter the builders", "con", "supply") for index in range(200)
    ]
    examples = list(build_argument_examples([*arguments, make_argument(200, "Caps help", "pro")], 1))[:400]
    assert {(example.pair, example.target) for example in examples} == {
        ("Caps will deter the builders", "entailment"),
        ("Caps will not deter the builders", "contradiction"),
        ("Caps help", "contradiction"),
        ("Builders will deter the caps", "neutral"),
        ("Caps will deter the", "neutral"),
        *((f"Rent caps {verb} supply", "neutral") for verb in ("is", "is a", "has a")),
    }
    assert {example.text for example in examples} == {"Rent caps: Builders leave."}


@given(CLAIMS)
def test_no_claim_is_its_own_error(claim):
    first, *errors = build_argument_examples([make_argument(1, claim)], 1)
    assert first.target == "entailment"
    assert all(split_words(error.pair) != split_words(claim) for error in errors)


def test_key_point_examples_are_balanced():
    pairs = [
        LabelledInference(
            topic="t", premise=f"p{index}", conclusion=str(index < 3), valid=index < 3, novel=None
        )
        for index in range(20)
    ]
    assert Counter((example.pair, example.target) for example in build_key_point_examples(pairs, 2, 1)) == {
        ("True", "entailment"): 2,
        ("False", "neutral"): 2,
    }
