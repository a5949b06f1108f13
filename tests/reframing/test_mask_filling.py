"""The two users of the masked language model: the parallel corpus and LEXREP."""

from argframe.data.marked import MarkedText
from argframe.reframing.records import Sentence
from argframe.reframing.settings import PairSettings
from argframe.reframing.systems.entrust.pairs import build_pairs
from argframe.reframing.systems.lexrep import replace_marked_words
from argframe.row_counts import RowCounts


class StubMaskFiller:
    def __init__(self, *fillers):
        self.fillers = fillers
        self.gaps = []

    def fits_context(self, text):
        return len(text) < 50

    def fill_gaps(self, gaps, count):
        self.gaps += gaps
        return [list(self.fillers[:count]) for _ in gaps]


def build_pairs_from_texts(texts, lexicon, model, row_counts):
    premises = [Sentence(id=text, thread="t", text=text) for text in texts]
    return list(build_pairs(premises, lexicon, model, PairSettings(swaps=2, fillers=3), row_counts))


def test_a_pair_swaps_words_for_the_best_filler_of_other_emotions(lexicon):
    model = StubMaskFiller("threat", "menace", "thing")
    [pair] = build_pairs_from_texts(["Threat or promise, we kill."], lexicon, model, RowCounts())
    assert (pair.source, pair.target) == ("Thing or threat, we kill.", "Threat or promise, we kill.")
    assert pair.emotions == ("anger", "fear", "joy", "trust")
    assert [pair.source[slice(*swap.span)] for swap in pair.swaps] == ["Thing", "threat"]
    assert model.gaps[1] == ("Thing or ", ", we kill.")


def test_sentences_without_a_pair_are_counted(lexicon):
    row_counts = RowCounts()
    assert (
        build_pairs_from_texts(
            ["Plain words.", "A threat.", "threat " * 9], lexicon, StubMaskFiller("menace"), row_counts
        )
        == []
    )
    assert (row_counts.read, list(row_counts.dropped.values())) == (3, [1, 1, 1])


def test_lexrep_prefers_trust_and_never_refills_the_word(lexicon):
    items = [
        MarkedText(id="1", text="A DIRE plan.", spans=[(2, 6)]),
        MarkedText(id="2", text="Hi.", spans=[]),
    ]
    model = StubMaskFiller("dire", "big", "honest")
    assert replace_marked_words(items, lexicon, model, 3, "trust") == ["A HONEST plan.", "Hi."]
    assert replace_marked_words(items, lexicon, model, 2, "trust") == ["A BIG plan.", "Hi."]
