"""The verifier's training examples, from rated replacements."""

from collections.abc import Iterator

from argframe.data.substitutes import RatedTarget
from argframe.models.records import Example
from argframe.reframing.systems.substitution.verifier_input import ACCEPTED, REJECTED, build_verifier_input
from argframe.seeds import draw_seeded_sample

MAX_EXAMPLES_PER_CLASS = 3
"""For one target. Raters reject 94 % of SWORDS' substitutes."""
MAX_REJECTED_ACCEPTANCE = 0.3
"""A substitute between this share and a majority is too disputed to be an example of either class."""


def build_verifier_examples(target: RatedTarget, seed: int) -> Iterator[Example]:
    """Prefer a rejected substitute that some rater accepted: the proposals to verify are near misses too."""
    shuffled = draw_seeded_sample(target.substitutes, None, seed, lambda substitute: substitute.forms[0])
    rejected = (substitute for substitute in shuffled if substitute.acceptance <= MAX_REJECTED_ACCEPTANCE)
    classes = {
        ACCEPTED: [substitute for substitute in shuffled if substitute.is_accepted],
        REJECTED: sorted(rejected, key=lambda substitute: substitute.acceptance == 0),
    }
    for label, substitutes in classes.items():
        for substitute in substitutes[:MAX_EXAMPLES_PER_CLASS]:
            premise, hypothesis = build_verifier_input(target.text, target.spans[0], substitute.forms[0])
            yield Example(text=premise, pair=hypothesis, target=label)


def build_rejected_deletion(target: RatedTarget) -> Example:
    """An ordinary word is there for its content. Without such examples, entailment accepts most deletions."""
    premise, hypothesis = build_verifier_input(target.text, target.spans[0], "")
    return Example(text=premise, pair=hypothesis, target=REJECTED)
