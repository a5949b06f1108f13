"""The judge's default training and test examples, which need no user labels."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from argframe.data.arguments import Argument
from argframe.data.judgements import LABELS, LabelledInference, read_judgements
from argframe.data.tables import read_table
from argframe.evaluation.controls import COPIED, OPPOSED, RANDOM, REFERENCE, build_control_conclusions
from argframe.locations import locate_resource
from argframe.seeds import draw_seeded_sample
from argframe.text import normalise_text

# (valid, novel), or None where the construction of the control does not determine the label.
CONTROL_LABELS = {
    REFERENCE: (True, None),
    RANDOM: (False, False),
    OPPOSED: (False, None),
    COPIED: (True, False),
}


def build_tuning_examples(train: Sequence[Argument], count: int, seed: int) -> Iterator[LabelledInference]:
    """The bundled examples, and the controls of `count` arguments of `train`."""
    yield from read_judgements(locate_resource("judge/tuning.csv"))
    yield from join_conclusions(locate_resource("judge/webis-tuning.csv"), train)
    for argument in draw_seeded_sample(train, count, seed, lambda argument: argument.id):
        for control, text in build_control_conclusions(argument, train, seed).items():
            valid, novel = CONTROL_LABELS[control]
            yield LabelledInference(
                topic=argument.topic, premise=argument.premise, conclusion=text, valid=valid, novel=novel
            )


def read_held_out_examples(train: Sequence[Argument]) -> dict[str, list[LabelledInference]]:
    """The test sets by name. The one on Webis premises is absent if `train` has none of them."""
    test_sets = {
        "model-labelled, Webis premises": join_conclusions(
            locate_resource("judge/webis-set-aside.csv"), train
        ),
        "model-written, set aside": list(read_judgements(locate_resource("judge/set-aside.csv"))),
    }
    return {name: examples for name, examples in test_sets.items() if examples}


def join_conclusions(file: Path, arguments: Sequence[Argument]) -> list[LabelledInference]:
    """The rows of `file` whose id and premise hash are those of one of `arguments`.

    An empty conclusion stands for that argument's reference.
    """
    arguments_by_key = {(argument.id, hash_premise(argument.premise)): argument for argument in arguments}
    return [
        LabelledInference(
            topic=argument.topic,
            premise=argument.premise,
            conclusion=row["conclusion"] or argument.conclusion,
            valid=row.parse_choice("validity", LABELS),
            novel=row.parse_choice("novelty", LABELS),
        )
        for row in read_table(file, ("id", "premise_hash", "conclusion", "validity", "novelty"))
        if (argument := arguments_by_key.get((row["id"], row["premise_hash"])))
    ]


def hash_premise(premise: str) -> str:
    """Only the words count, because the dialects of the Webis file differ in their punctuation."""
    return hashlib.sha256(normalise_text(premise).encode()).hexdigest()[:12]


def sample_key_point_pairs(
    pairs: Sequence[LabelledInference], count: int, seed: int
) -> list[LabelledInference]:
    """Up to `count` pairs, of which a third do not match.

    Four fifths of ArgKP's pairs do not match, but those are noisy examples of invalidity: an argument
    often lends some support to another key point of its stance.
    """
    shuffled = draw_seeded_sample(pairs, None, seed, lambda pair: f"{pair.premise}\n{pair.conclusion}")
    matching = [pair for pair in shuffled if pair.valid]
    non_matching = [pair for pair in shuffled if not pair.valid]
    return matching[: count - count // 3] + non_matching[: count // 3]
