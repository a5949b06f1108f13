import pytest
import torch
from transformers import (
    AutoModelForCausalLM,
    AutoModelForMaskedLM,
    AutoModelForSeq2SeqLM,
    AutoModelForSequenceClassification,
    pipeline,
)

from argframe.errors import InputError
from argframe.models.causal_lm import CausalModel
from argframe.models.classifier import Classifier
from argframe.models.entailment import Entailment
from argframe.models.loading import load_inference_model, load_tokenizer
from argframe.models.masked_lm import MaskFiller
from argframe.models.unmasked_perplexity import UnmaskedPerplexity

TEXTS = ["rents rise faster than wages", "a toll"]


def test_perplexity_matches_model_loss(tiny_models):
    scorer = CausalModel.load_for_perplexities(tiny_models["fluency_judge"])
    model = AutoModelForCausalLM.from_pretrained(tiny_models["fluency_judge"])
    encoded = [
        torch.tensor([[scorer.tokenizer.eos_token_id, *scorer.tokenizer.encode(text)]]) for text in TEXTS
    ]
    expected = [model(ids, labels=ids).loss.exp().item() for ids in encoded]
    assert scorer.compute_perplexities([*TEXTS, ""]) == pytest.approx([*expected, float("inf")], rel=1e-4)


def test_a_continuation_does_not_depend_on_padding(tiny_models):
    model = CausalModel(tiny_models["gst"], "fp32")
    prompts = [model.tokenizer.encode(text) for text in TEXTS]
    assert model.generate_continuations(prompts, 3, 6) == [
        model.generate_continuations([ids], 3, 6)[0] for ids in prompts
    ]


def test_unmasked_perplexity_excludes_special_tokens(tiny_models):
    model = AutoModelForMaskedLM.from_pretrained(tiny_models["gruen_lm"])
    expected = []
    for text in TEXTS:
        ids = torch.tensor([load_tokenizer(tiny_models["gruen_lm"]).encode(text)])
        labels = ids.index_fill(1, torch.tensor([0, -1]), -100)
        expected.append(model(ids, labels=labels).loss.exp().item())
    assert UnmaskedPerplexity(tiny_models["gruen_lm"], "fp32")(TEXTS) == pytest.approx(expected, rel=1e-4)


def test_fillers_are_the_whole_words_of_the_fill_mask_pipeline(tiny_models):
    predictions = pipeline("fill-mask", str(tiny_models["masked_lm"]))("a<mask> rent", top_k=30)
    pieces = [entry["token_str"] for entry in predictions]
    expected = [piece[1:] for piece in pieces if piece[0] == " " and piece[1:].isalpha()]
    assert expected
    assert MaskFiller(tiny_models["masked_lm"], "fp32").fill_gaps([("a ", " rent")], 30) == [expected]


def test_entailment_is_read_by_label_name(tiny_models):
    classify = pipeline("text-classification", str(tiny_models["entailment"]), top_k=None)
    scores = {row["label"]: row["score"] for row in classify({"text": TEXTS[0], "text_pair": TEXTS[1]})}
    [actual] = Entailment(tiny_models["entailment"], "fp32").compute_probabilities([tuple(TEXTS)])
    assert actual == pytest.approx(scores["ENTAILMENT"], abs=1e-5)


@pytest.mark.parametrize("role", ["entailment", "stance_classifier", "meaning_judge"])
def test_classifier_logits_match_transformers(tiny_models, role):
    model = AutoModelForSequenceClassification.from_pretrained(tiny_models[role])
    tokenizer = load_tokenizer(tiny_models[role])
    expected = [model(**tokenizer(text, return_tensors="pt")).logits[0].tolist() for text in TEXTS]
    actual = [list(row.values()) for row in Classifier(tiny_models[role], "fp32").compute_logits(TEXTS)]
    assert actual == [pytest.approx(row, abs=1e-4) for row in expected]


@pytest.mark.cpu
def test_int8_quantizes_all_but_output_layer(tiny_models):
    exact, quantized = (
        load_inference_model(AutoModelForSeq2SeqLM, tiny_models["generator"], name)
        for name in ("fp32", "int8")
    )
    ids, states = torch.tensor([[5, 6, 7]]), torch.linspace(-1, 1, exact.config.d_model)[None]
    assert not torch.equal(quantized.encoder(ids)[0], exact.encoder(ids)[0])
    assert torch.equal(quantized.lm_head(states), exact.lm_head(states))


def test_text_beyond_context_length_is_rejected(tiny_models):
    long_text = "rent " * 600
    with pytest.raises(InputError, match="too long"):
        Entailment(tiny_models["entailment"], "fp32").compute_probabilities([(long_text, "a toll")])
    with pytest.raises(InputError, match="masked_lm is 512"):
        MaskFiller(tiny_models["masked_lm"], "fp32").fill_gaps([(long_text, ".")], 5)


def test_model_without_nli_labels_is_rejected(tiny_models):
    with pytest.raises(InputError, match="Choose an NLI model"):
        Entailment(tiny_models["masked_lm"], "fp32")
