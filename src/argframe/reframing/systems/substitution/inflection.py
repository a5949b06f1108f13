"""Give a proposal the inflection of the word that it replaces, which the verifier does not check reliably."""

from functools import lru_cache

from lemminflect import getAllInflections, getAllLemmas

VERB_TAGS = {"VB", "VBP", "VBZ", "VBD", "VBG", "VBN"}
PARTICIPLES = {"VBG", "VBN"}


def match_inflection(old: str, wording: str) -> str | None:
    """Return `wording` in a form that `old` can have, or None if it has none: "angry" for "angrily".

    A verb takes any form, and a noun the plural: the singular of "protesters" is no wording for "mob".
    The head of a phrase is its first or its last word. A word that the dictionary lacks is not checked.
    """
    words, old_tags = wording.split(), _list_tags(old.lower())
    heads = [index for index in (0, len(words) - 1) if words and _list_tags(words[index].lower())]
    if not old_tags or not heads or any(old_tags & _list_tags(words[index].lower()) for index in heads):
        return wording
    for index, new_tags, target_tags in ((0, VERB_TAGS, VERB_TAGS), (len(words) - 1, {"NN"}, {"NNS"})):
        for lemma, tag in _list_forms(words[index].lower()):
            for target_tag in sorted(old_tags & target_tags) if tag in new_tags else ():
                if spellings := _get_inflections(lemma).get(target_tag):
                    return " ".join([*words[:index], spellings[0], *words[index + 1 :]])
    return None


def _list_tags(word: str) -> set[str]:
    tags = {tag for _, tag in _list_forms(word)}
    return tags | {"JJ"} if tags & PARTICIPLES else tags


@lru_cache(maxsize=2**14)
def _list_forms(word: str) -> tuple[tuple[str, str], ...]:
    """Each lemma and Penn tag that the lower-case `word` can have."""
    return tuple(
        (lemma, tag)
        for part_of_speech, lemmas in getAllLemmas(word).items()
        for lemma in lemmas
        for tag, spellings in _get_inflections(lemma, part_of_speech).items()
        if word in spellings
    )


def _get_inflections(lemma: str, part_of_speech: str | None = None) -> dict[str, tuple[str, ...]]:
    table: dict[str, tuple[str, ...]] = getAllInflections(lemma, part_of_speech)
    # The dictionary lists a regular participle only as the past tense.
    return {"VBN": table.get("VBD", ())} | table
