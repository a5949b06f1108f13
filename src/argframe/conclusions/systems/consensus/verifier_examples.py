"""The conclusion verifier's examples: true conclusions, and errors of the kinds that generators make."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from argframe.conclusions.stance import OPPOSITE_STANCES, format_stance_premise
from argframe.data.arguments import Argument, Stance
from argframe.data.judgements import LabelledInference
from argframe.models.records import Example
from argframe.seeds import derive_seed, draw_seeded_sample
from argframe.stop_words import STOP_WORDS
from argframe.text import WORD, normalise_text, split_sentences

NEGATION = re.compile(r"(?<=\bcan)not\b| not\b(?! only)")
AUXILIARY = re.compile(r"\b(?:is|are|was|were|will|would|should|can|could|must)\b(?!['’])")
CLAIM_WORD_COUNTS = range(5, 21)
"""The lengths at which a sentence of the premise can stand for a conclusion."""


def build_argument_examples(arguments: Sequence[Argument], seed: int) -> Iterator[Example]:
    """Pair each premise with a claim that follows from it, and with one error of a random kind."""
    conclusions: defaultdict[tuple[str, Stance | None], list[str]] = defaultdict(list)
    for argument in arguments:
        conclusions[argument.topic, argument.stance].append(argument.conclusion)
    for argument in arguments:
        generator = random.Random(derive_seed(seed, argument.id))
        claim = _sample_claim(argument, generator)
        opposite = OPPOSITE_STANCES.get(argument.stance)
        opposed = conclusions[argument.topic, opposite] if opposite else []
        errors = [
            (reverse_negation(claim), "contradiction"),
            (generator.choice(opposed or [claim]), "contradiction"),
            (swap_roles(claim, generator), "neutral"),
            (concatenate_topic_and_frame(argument, generator) or claim, "neutral"),
            (truncate_claim(claim, generator), "neutral"),
        ]
        errors = [(text, label) for text, label in errors if normalise_text(text) != normalise_text(claim)]
        premise = format_stance_premise(argument.topic, argument.premise)
        for text, label in [(claim, "entailment"), *generator.sample(errors, min(1, len(errors)))]:
            yield Example(text=premise, pair=text, target=label)


def build_key_point_examples(pairs: Iterable[LabelledInference], count: int, seed: int) -> Iterator[Example]:
    """Yield up to `count` matching pairs, and as many others. Four in five of ArgKP's do not match."""
    shuffled = draw_seeded_sample(pairs, None, seed, lambda pair: pair.premise + pair.conclusion)
    for is_valid, label in {True: "entailment", False: "neutral"}.items():
        for pair in [pair for pair in shuffled if pair.valid == is_valid][:count]:
            yield Example(
                text=format_stance_premise(pair.topic, pair.premise), pair=pair.conclusion, target=label
            )


def reverse_negation(claim: str) -> str:
    """Remove the first "not", or else insert one. A claim without an auxiliary verb stays unchanged."""
    if NEGATION.search(claim):
        return NEGATION.sub("", claim, count=1)
    return AUXILIARY.sub(r"\g<0> not", claim, count=1)


def swap_roles(claim: str, generator: random.Random) -> str:
    """Exchange a content word of the first half of `claim` with one of the second half."""
    words = [word for word in WORD.finditer(claim) if word[0].lower() not in STOP_WORDS]
    if len(words) < 3:
        return claim
    # The middle word stays between the two, as neighbours can often be exchanged without harm.
    middle = len(words) // 2
    first, second = generator.choice(words[:middle]), generator.choice(words[middle + 1 :])
    texts = [second[0], first[0]]
    if first.start() == 0:  # Otherwise the letter case would identify the error.
        texts = [texts[0][0].upper() + texts[0][1:], texts[1] if texts[1].isupper() else texts[1].lower()]
    between = claim[first.end() : second.start()]
    return f"{claim[: first.start()]}{texts[0]}{between}{texts[1]}{claim[second.end() :]}"


def concatenate_topic_and_frame(argument: Argument, generator: random.Random) -> str | None:
    if not argument.frame:
        return None
    return f"{argument.topic} {generator.choice(['is', 'is a', 'has a'])} {argument.frame}"


def truncate_claim(claim: str, generator: random.Random) -> str:
    """End `claim` at a function word of its second half, if it has one."""
    ends = [
        word.end() for word in WORD.finditer(claim) if word[0] in STOP_WORDS and word.end() > len(claim) / 2
    ]
    return claim[: generator.choice(ends)] if ends else claim


def _sample_claim(argument: Argument, generator: random.Random) -> str:
    """Mostly the reference. A copied sentence teaches that errors occur at high word overlap too."""
    sentences = [text for text in split_sentences(argument.premise) if len(text.split()) in CLAIM_WORD_COUNTS]
    return generator.choice(sentences) if sentences and generator.random() < 1 / 3 else argument.conclusion
