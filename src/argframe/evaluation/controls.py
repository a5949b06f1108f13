"""Control conclusions of known quality, as reference points for raters and the judge."""

import random
from collections.abc import Sequence

from argframe.data.arguments import Argument
from argframe.seeds import derive_seed
from argframe.text import split_sentences

REFERENCE, RANDOM, OPPOSED, COPIED = "reference", "random", "opposite-stance", "premise-sentence"
CONTROLS = (REFERENCE, RANDOM, OPPOSED, COPIED)


def build_control_conclusions(argument: Argument, split: Sequence[Argument], seed: int) -> dict[str, str]:
    """Return the controls that `split` can supply, by name. The random one is from another topic."""
    others = [other for other in split if other.conclusion != argument.conclusion]
    same_topic = [other for other in others if other.topic == argument.topic]
    pools = {
        REFERENCE: [argument.conclusion],
        RANDOM: [other.conclusion for other in others if other.topic != argument.topic],
        OPPOSED: [
            other.conclusion for other in same_topic if {other.stance, argument.stance} == {"pro", "con"}
        ],
        COPIED: split_sentences(argument.premise),
    }
    return {
        name: random.Random(derive_seed(seed, name, argument.id)).choice(pool)
        for name, pool in pools.items()
        if pool
    }
