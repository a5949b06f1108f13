from types import SimpleNamespace

import numpy as np
import pytest

from argframe.conclusions.frame_assignment import LabelMapper, embed_label, rank_frames
from argframe.data.frames import count_terms, rank_distinctive_terms

COST, CRIME, ELSE = np.eye(3)
VECTORS = {"cost": COST, "crime": CRIME, "prices": COST, "theft": CRIME, "weather": ELSE}


def test_label_embedding_weights_decay_from_last_word():
    # 1 / 2e = 0.18394, and its square is 0.03383.
    vector = embed_label("Prices of theft/weather-unknownword", VECTORS)
    assert vector.tolist() == pytest.approx([0.03383, 0.18394, 1], abs=1e-5)


@pytest.mark.parametrize(
    ("label", "topic", "frame"),
    [
        (" Morality", "prices", 3),
        ("theft prices", "", 1),
        ("prices of theft", "", 7),
        ("weather", "weather", 15),
        ("unknownword", "prices", 15),
    ],
)
def test_labels_map_to_frames(paper, label, topic, frame):
    assert LabelMapper(VECTORS, paper.mapping).map_label(label, topic) == frame


def test_topic_resolves_ambiguous_label(paper):
    # The cosine with cost is 0.24 alone, within the spread of 1/3, and 0.40 with the topic.
    mapper = LabelMapper(VECTORS | {"fees": np.array([0.24, 0, 0.97])}, paper.mapping)
    assert (mapper.map_label("fees", "weather"), mapper.map_label("fees", "prices")) == (15, 1)


def test_count_terms_counts_occurrences_or_texts():
    texts = [(1, [5, 5, 6]), (1, [5]), (2, [5] * 9)]
    table = count_terms(texts, once_per_text=False)
    assert table.counts[1] == {5: 3, 6: 1}
    assert count_terms(texts, once_per_text=True).counts[1] == {5: 2, 6: 1}
    assert rank_distinctive_terms(table, 1) == [6, 5]


def test_rank_frames_averages_over_sentences():
    moral = {"Taxes rise.": 0.4, "It is wrong.": 0.9, "": 0.1}
    classifier = SimpleNamespace(
        compute_probabilities=lambda texts: [
            {"economic": 1 - moral[text], "morality": moral[text]} for text in texts
        ]
    )
    long, empty = rank_frames(classifier, ["Taxes rise. It is wrong.", ""])
    assert long == pytest.approx({"morality": 0.65, "economic": 0.35})
    assert (list(long), list(empty)) == (["morality", "economic"], ["economic", "morality"])
