from importlib import import_module
from importlib.metadata import distribution

import bert_score
import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer
from safetensors.torch import save_file
from transformers import AutoTokenizer

from argframe.errors import InputError
from argframe.evaluation.bertscore import BertScorer, match_tokens_greedily
from argframe.evaluation.reference_metrics import compute_reference_metrics
from argframe.evaluation.rouge import compute_rouge
from argframe.evaluation.settings import BertScoreSettings
from argframe.evaluation.word_movers import compute_word_movers_distance
from argframe.models.token_states import TokenEncoder
from argframe.workflow.base_models import download_model

PAIRS = [
    ("Tolls cut the traffic.", "A toll is cutting traffic in the city"),
    ("rents", "Rents rise faster than wages, don't they?"),
    (" buses are cheap ", "buses are cheap"),
]


def test_rouge_matches_worked_example():
    # Stems: toll, cut, the and traffic are shared (4 of 4 and of 8); three of them are in order.
    assert compute_rouge(*PAIRS[0]) == pytest.approx({"rouge1": 2 / 3, "rougeL": 1 / 2})


@pytest.mark.parametrize(("candidate", "reference"), PAIRS)
def test_rouge_matches_rouge_score_library(candidate, reference):
    scores = RougeScorer(["rouge1", "rougeL"], use_stemmer=True).score(reference, candidate)
    assert compute_rouge(candidate, reference) == {name: score.fmeasure for name, score in scores.items()}


@pytest.mark.parametrize(
    ("baseline", "expected"),
    [
        (None, [[0.984330, 0.982384, 0.983356], [0.983224, 0.973286, 0.978230]]),
        ("roberta-large", [[0.907001, 0.895457, 0.901383], [0.900436, 0.841467, 0.871011]]),
    ],
)
def test_bertscore_gives_the_published_values(unavailable, baseline, expected):
    """The pairs and their P, R and F1 are from tests/test_score_function.py of Tiiiger/bert_score."""
    pairs = [
        (
            "28-year-old chef found dead in San Francisco mall",
            "28-Year-Old Chef Found Dead at San Francisco Mall",
        ),
        (
            "A 28-year-old chef who recently moved to San Francisco was found dead in the staircase "
            "of a local shopping center.",
            "A 28-year-old chef who had recently moved to San Francisco was found dead in the stairwell "
            "of a local mall this week.",
        ),
    ]
    try:
        model_directory, _ = download_model("bertscore", "FacebookAI/roberta-large")
    except InputError:
        unavailable("This test needs FacebookAI/roberta-large from the Hugging Face hub.")
    scorer = BertScorer(model_directory, BertScoreSettings(layer=17, baseline=baseline), "fp32")
    np.testing.assert_allclose(scorer.score_pairs(pairs), expected, atol=2e-5)


@pytest.mark.parametrize(
    ("role", "add_prefix_space"),
    [("gruen_lm", False), ("masked_lm", True), ("bertscore", True)],
    ids=["bert", "roberta", "deberta"],
)
@pytest.mark.parametrize("baseline", [None, "roberta-large"])
def test_bertscore_matches_library_under_transformers_4(
    tiny_models, monkeypatch, role, add_prefix_space, baseline
):
    # transformers 5 takes `add_prefix_space` only in the constructor.
    tokenizer = AutoTokenizer.from_pretrained(
        tiny_models[role], add_prefix_space=add_prefix_space, model_max_length=512
    )
    monkeypatch.setattr(import_module("bert_score.score"), "get_tokenizer", lambda *_: tokenizer)
    table = distribution("bert-score").locate_file("bert_score/rescale_baseline/en/roberta-large.tsv")
    expected = bert_score.score(
        *map(list, zip(*PAIRS, strict=True)),
        model_type=str(tiny_models[role]),
        num_layers=1,
        lang="en",
        rescale_with_baseline=bool(baseline),
        baseline_path=str(table),
        # In a batch, the library lets a token match padding, with a cosine of 0.
        batch_size=1,
    )
    actual = BertScorer(tiny_models[role], BertScoreSettings(layer=1, baseline=baseline), "fp32").score_pairs(
        PAIRS
    )
    np.testing.assert_allclose(actual, np.transpose(expected), atol=1e-4)


def test_an_empty_generation_scores_zero_also_with_deberta(tiny_models):
    scorer = BertScorer(tiny_models["bertscore"], BertScoreSettings(layer=2, baseline=None), "fp32")
    empty, same = compute_reference_metrics([("", "tolls work"), ("tolls work", "tolls work")], scorer)
    assert empty == {"rouge1": 0, "rougeL": 0, "bertscore": 0}
    assert same == pytest.approx({"rouge1": 1, "rougeL": 1, "bertscore": 1})


def test_stored_vectors_give_the_same_scores_and_are_not_encoded_again(tiny_models, tmp_path, monkeypatch):
    first, second = (
        BertScorer(tiny_models["bertscore"], BertScoreSettings(layer=2, baseline=None), "fp32")
        for _ in range(2)
    )
    pairs = [("tolls work", " tolls cut traffic"), ("rents rise", "__metadata__"), ("rents rise", "")]
    expected = first.score_pairs(pairs)
    first.save_vectors((reference for _, reference in pairs), tmp_path / "vectors")
    second.load_vectors(tmp_path / "vectors")
    encode, encoded = TokenEncoder.encode_tokens, []
    monkeypatch.setattr(
        TokenEncoder, "encode_tokens", lambda self, texts: encoded.extend(texts) or encode(self, texts)
    )
    np.testing.assert_allclose(second.score_pairs(pairs), expected, atol=1e-5)
    assert encoded == [" tolls work", " rents rise"]


def test_vectors_stored_without_the_prefix_space_are_read_but_not_used(tiny_models, tmp_path):
    pair = ("tolls work", "tolls cut traffic")
    [vectors] = TokenEncoder(tiny_models["bertscore"], 2, "fp32").encode_tokens([pair[1]])
    save_file({f"text:{pair[1]}": vectors.clone()}, tmp_path / "vectors", {"version": "1"})
    scorer = BertScorer(tiny_models["bertscore"], BertScoreSettings(layer=2, baseline=None), "fp32")
    expected = scorer.score_pairs([pair])
    scorer.load_vectors(tmp_path / "vectors")
    assert scorer.score_pairs([pair]) == expected


def test_the_scores_for_weights_of_version_1_lack_the_prefix_space(tiny_models):
    model_directory, settings = tiny_models["masked_lm"], BertScoreSettings(layer=1, baseline=None)
    candidate, reference = TokenEncoder(model_directory, 1, "fp32").encode_tokens(PAIRS[0])
    [unprefixed] = BertScorer(model_directory, settings, "fp32", prefix_space=False).score_pairs(PAIRS[:1])
    [prefixed] = BertScorer(model_directory, settings, "fp32").score_pairs(PAIRS[:1])
    assert unprefixed == pytest.approx(match_tokens_greedily(candidate, reference))
    assert unprefixed != pytest.approx(prefixed, abs=1e-3)


def test_out_of_range_layer_is_rejected(tiny_models):
    with pytest.raises(InputError, match="has 2 layers"):
        BertScorer(tiny_models["bertscore"], BertScoreSettings(layer=18, baseline=None), "fp32")


def test_word_movers_distance_matches_one_dimensional_example():
    vectors = {word: np.array([coordinate]) for word, coordinate in {"a": 0.0, "b": 1.0, "c": 5.0}.items()}
    assert compute_word_movers_distance(["a", "unknown"], ["b", "c"], vectors) == pytest.approx(3)
    assert compute_word_movers_distance(["unknown"], ["b"], vectors) is None
