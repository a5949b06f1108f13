"""The system `best` with a decoder-only generator: a Llama with a chat template, and a GPT-2 without one."""

import json
import shutil
from operator import attrgetter
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers as hf
from hypothesis import given
from hypothesis import strategies as st
from tiny_models import ENCODER, WIDE_INITIALIZATION

from argframe import artifacts
from argframe.conclusions.model_input import Prompt
from argframe.conclusions.settings import LengthSettings
from argframe.conclusions.systems.consensus.generation import CandidateGenerator
from argframe.conclusions.systems.consensus.model_input import (
    InstructionEncoder,
    build_prompt,
    format_instruction,
)
from argframe.conclusions.systems.consensus.pipeline import ConsensusPipeline
from argframe.conclusions.systems.consensus.training import train_best_generator
from argframe.data.arguments import Argument
from argframe.data.frames import count_terms
from argframe.errors import InputError
from argframe.models.batching import collate_examples
from argframe.models.beam_search import search_beams
from argframe.models.checkpoints import Checkpoints
from argframe.models.classifier import Classifier
from argframe.models.generators import (
    load_decoding_generator,
    load_generator_tokenizer,
    read_generator_class,
)
from argframe.models.records import HISTORY_FILE, History
from argframe.models.sampling import TopK, sample_top_k
from argframe.models.trainer import TrainingRun
from argframe.records import read_record, write_record, write_records
from argframe.row_counts import RowCounts

CHAT_TEMPLATE = (
    "{% for message in messages %}[{{ message.role }}]{{ message.content }}<|end|>{% endfor %}"
    "{% if add_generation_prompt %}[assistant]{% endif %}"
)
TEMPLATES = {"llama": "[user]{}<|end|>[assistant]", "gpt2": "<|endoftext|>{}\nClaim:\n"}
LENGTHS = LengthSettings(source_tokens=64, tokens_per_block=4, target_tokens=16)
ARGUMENTS = [
    Argument(id=topic, topic=topic, premise=premise, conclusion=conclusion, stance=None, frame=frame)
    for topic, premise, conclusion, frame in [
        ("Rent", "Families pay more rent than they can afford in the city", "Cap the rent.", ""),
        ("Buses", "They are cheap", "Buses are cheap to run.", "economic"),
        ("Tolls", "A toll would cut traffic and noise", "We need less traffic.", ""),
    ]
]
PROMPTS = list(map(build_prompt, ARGUMENTS))


@pytest.fixture(scope="module", params=TEMPLATES)
def directory(request, tiny_models, tmp_path_factory):
    """Neither tokenizer has a pad token. Llama's config lists EOS tokens that are not its tokenizer's."""
    directory = tmp_path_factory.mktemp("base") / request.param
    if request.param == "gpt2":
        return shutil.copytree(tiny_models["gst"], directory)
    tokenizer = hf.AutoTokenizer.from_pretrained(tiny_models["gst"], chat_template=CHAT_TEMPLATE)
    tokenizer.add_special_tokens({"eos_token": "<|end|>", "extra_special_tokens": ["[user]", "[assistant]"]})
    tokenizer.save_pretrained(directory)
    torch.manual_seed(0)
    config = hf.LlamaConfig(
        vocab_size=len(tokenizer) + 5,
        num_key_value_heads=1,
        eos_token_id=[0, 1],
        **ENCODER,
        **WIDE_INITIALIZATION,
    )
    hf.LlamaForCausalLM(config).save_pretrained(directory)
    return directory


@pytest.fixture(scope="module")
def tokenizer(directory):
    return load_generator_tokenizer(directory)


@pytest.fixture(scope="module")
def model(directory, tokenizer):
    model = load_decoding_generator(directory, tokenizer, "fp32")
    # A random model would otherwise never generate the EOS token.
    eos_id = torch.tensor([tokenizer.eos_token_id], device=model.device)
    model.get_output_embeddings().register_forward_hook(
        lambda _, __, logits: logits.index_copy(-1, eos_id, logits.amax(-1, keepdim=True) - 0.1)
    )
    return model


@pytest.fixture(scope="module")
def trained(directory, paper, tmp_path_factory):
    """The directory of a generator that has memorised `ARGUMENTS`."""
    output_directory = tmp_path_factory.mktemp("trained")
    data = output_directory / "arguments.jsonl"
    write_records(data, ARGUMENTS)
    settings = paper.best_conclusions.generator
    changes = {"learning_rate": 0.03, "max_epochs": 120, "patience": None, "average_weights": False}
    settings = settings.model_copy(
        update={"lengths": LENGTHS, "training": settings.training.model_copy(update=changes)}
    )
    run = TrainingRun(1, "fp32", Checkpoints(output_directory / "state", 3600), output_directory / "model")
    train_best_generator(directory, data, data, settings, run)
    return run.output


def encode_prompts(model, tokenizer, prompts=PROMPTS):
    encoder = InstructionEncoder(model, tokenizer, LENGTHS)
    return [encoder.encode_prompt(prompt, RowCounts()) for prompt in prompts]


def make_batch(tokenizer, sources):
    examples = [{"input_ids": ids, "seed": len(ids), "limit": 8} for ids in sources]
    return collate_examples(examples, tokenizer.pad_token_id)


def generate_with_transformers(model, tokenizer, source, **options):
    """Bigrams may repeat those of `source`, but not those from its last token on."""
    eos_id, ban_bigrams = tokenizer.eos_token_id, hf.NoRepeatNGramLogitsProcessor(2)
    outputs = model.generate(
        torch.tensor([source], device=model.device),
        attention_mask=torch.ones(1, len(source), dtype=torch.long, device=model.device),
        logits_processor=[lambda ids, scores: ban_bigrams(ids[:, len(source) - 1 :], scores)],
        do_sample=False,
        max_new_tokens=8,
        eos_token_id=eos_id,
        pad_token_id=eos_id,
        **options,
    )
    rows = outputs[:, len(source) :].tolist()
    return [ids[: ids.index(eos_id) + 1] if eos_id in ids else ids for ids in rows]


def test_batched_beam_search_matches_transformers_on_unpadded_prompts(model, tokenizer, paper):
    search = paper.best_conclusions.drawing.search.model_copy(update={"max_tokens": 8})
    sources = encode_prompts(model, tokenizer)
    options = {"num_beams": 5, "num_return_sequences": 5, "min_new_tokens": 2, "length_penalty": 1.2}
    expected = [generate_with_transformers(model, tokenizer, source, **options) for source in sources]
    assert len(set(map(len, sources))) > 1
    assert search_beams(model, make_batch(tokenizer, sources), [0, 0, 0], search) == expected


def test_batched_k_of_1_matches_greedy_decoding_of_transformers(model, tokenizer):
    sources = encode_prompts(model, tokenizer)
    expected = [generate_with_transformers(model, tokenizer, source) for source in sources]
    assert sample_top_k(model, make_batch(tokenizer, sources), TopK([1], 1.0, 2, [], [])) == expected


def test_samples_do_not_depend_on_batch(model, tokenizer):
    sources, sampling = encode_prompts(model, tokenizer), TopK([3, 5, 5, 10], 1.0, 2, [], [])
    expected = [sample_top_k(model, make_batch(tokenizer, [source]), sampling)[0] for source in sources]
    assert len({len(ids) for samples in expected for ids in samples}) > 1
    assert sample_top_k(model, make_batch(tokenizer, sources), sampling) == expected


def test_frame_terms_raise_only_the_candidates_of_their_frame(model, tokenizer, paper):
    [token] = tokenizer.encode(" city")
    terms = count_terms([(PROMPTS[1].generic_frame, [token] * 10)], once_per_text=False)
    settings = paper.best_conclusions.drawing.model_copy(update={"frame_strength": 5.0, "samples": 3})
    generator = CandidateGenerator(model, tokenizer, LENGTHS, terms, settings)
    unframed, framed = generator.generate_candidates(PROMPTS[:2], 0, RowCounts())
    assert all(text.startswith("city") for text in [framed.texts[0], *framed.sampled])
    assert not any(text.startswith("city") for text in unframed.searched + unframed.sampled)


def test_truncation_keeps_the_template(directory, model, tokenizer):
    prompt = Prompt("1", "Rent", "They rise. " * 100)
    [ids] = encode_prompts(model, tokenizer, [prompt])
    truncated = tokenizer.decode(tokenizer.encode(format_instruction(prompt))[:63])
    assert tokenizer.decode(ids) == TEMPLATES[directory.name].format(truncated)


@given(st.lists(st.sampled_from(["<|end|>", "<|endoftext|>", "[assistant]", "{instruction}"]), max_size=2))
def test_control_tokens_in_a_premise_stay_text(directory, model, tokenizer, words):
    prompt = Prompt("1", "Rent", "".join(words))
    ids, plain = encode_prompts(model, tokenizer, [prompt, PROMPTS[0]])
    assert tokenizer.decode(ids) == TEMPLATES[directory.name].format(format_instruction(prompt))
    assert all(ids.count(token) == plain.count(token) for token in tokenizer.all_special_ids)


def test_training_lowers_the_loss_of_the_conclusion_tokens(trained, model, tokenizer):
    reference = hf.AutoModelForCausalLM.from_pretrained(trained)
    losses = []
    for source, argument in zip(encode_prompts(model, tokenizer), ARGUMENTS, strict=True):
        target = [*tokenizer.encode(argument.conclusion), tokenizer.eos_token_id]
        labels = torch.tensor([[-100] * len(source) + target])
        losses += [reference(torch.tensor([source + target]), labels=labels).loss.item()] * len(target)
    dev_losses = [epoch.dev_loss for epoch in read_record(trained / HISTORY_FILE, History).epochs]
    assert min(dev_losses) == pytest.approx(np.mean(losses), rel=0.01)
    assert min(dev_losses) < dev_losses[0] / 10


def test_pipeline_returns_the_memorised_conclusions(trained, tiny_models, paper, tmp_path, monkeypatch):
    write_record(tmp_path / "terms.json", count_terms([(1, [300])], once_per_text=False))
    paths = {
        artifacts.GENERATOR("best"): trained,
        artifacts.CONSENSUS_FRAME_TERMS: tmp_path / "terms.json",
        artifacts.FRAME_CLASSIFIER: tiny_models["entailment"],
        artifacts.CONCLUSION_VERIFIER: tiny_models["entailment"],
    }
    monkeypatch.setattr(
        Classifier, "compute_probabilities", lambda _, inputs: [{"entailment": 1}] * len(inputs)
    )
    dependencies = SimpleNamespace(get_path=paths.get, get_setting=lambda key, _: attrgetter(key)(paper))
    generations = ConsensusPipeline("best", {}, dependencies).generate_conclusions(
        [argument.model_copy(update={"conclusion": ""}) for argument in ARGUMENTS]
    )
    assert [generation.text for generation in generations] == [argument.conclusion for argument in ARGUMENTS]


def test_tokenizer_without_eos_token_is_rejected(tiny_models):
    with pytest.raises(InputError, match="has no eos_token"):
        load_generator_tokenizer(tiny_models["gruen_lm"])


def test_unknown_model_type_is_rejected(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "unheard-of"}))
    with pytest.raises(InputError, match=r"does not load.*unheard-of"):
        read_generator_class(tmp_path)
