import shutil

import pytest
import torch
from tiny_chat_model import EOS_ID, build_tiny_chat_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from argframe.errors import InputError
from argframe.models.instruction import local, token_tree
from argframe.models.instruction.interface import Reply
from argframe.models.instruction.local import LocalModel
from argframe.models.optimizations import preallocated_cache

WORDS = ["rent", "is", "high", "and", "the", "city", "has", "few", "trains", "at", "night", "for", "workers"]
REQUESTS = [{"premise": " ".join(WORDS[start:stop])} for start in range(4) for stop in (5, 7, 10, 13)]
CONTINUATIONS = ["Yes", "No", "We need more trains.", "", " the"]
ARCHITECTURES = {
    "full attention": ("llama", {}),
    "sliding window": ("mistral", {"sliding_window": 9}),
    "both": ("qwen3", {"use_sliding_window": True, "sliding_window": 9, "max_window_layers": 1}),
}


class StockModel:
    """One request at a time, with no shared cache."""

    def __init__(self, directory):
        self.tokenizer = AutoTokenizer.from_pretrained(directory)
        self.model = AutoModelForCausalLM.from_pretrained(directory)

    def encode_request(self, prompt, request):
        messages = prompt.build_messages(request)
        return self.tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]

    def generate_reply(self, prompt, request):
        ids = self.encode_request(prompt, request)
        output = self.model.generate(torch.tensor([ids]), do_sample=False, max_new_tokens=prompt.max_tokens)
        if output[0, -1] != EOS_ID:
            return Reply("", "cut")
        text = self.tokenizer.decode(output[0, len(ids) :], skip_special_tokens=True).strip()
        return Reply(text, None if text else "empty")

    def score_continuation(self, prompt, request, text):
        ids, labels = self.encode_request(prompt, request), self.tokenizer.encode(text)
        with torch.no_grad():
            scores = self.model(torch.tensor([ids + labels])).logits[0, len(ids) - 1 :].log_softmax(-1)
        return sum(float(scores[index, label]) for index, label in enumerate(labels))


@pytest.fixture(scope="module", params=ARCHITECTURES)
def directory(request, tmp_path_factory):
    model_type, overrides = ARCHITECTURES[request.param]
    return build_tiny_chat_model(tmp_path_factory.mktemp(model_type), model_type, **overrides)


@pytest.fixture
def forward_calls(monkeypatch):
    """The number of input tokens, cached tokens and logit rows of each forward pass."""
    calls, load_model = [], local.load_decoding_model

    def record_call(module, arguments, options, output):
        lengths = options["input_ids"].numel(), options["cache"].get_seq_length(), output.logits.shape[1]
        calls.append(lengths)

    def load_recorded_model(*arguments):
        model = load_model(*arguments)
        model.register_forward_hook(record_call, with_kwargs=True)
        return model

    monkeypatch.setattr(local, "load_decoding_model", load_recorded_model)
    return calls


def set_token_budget(monkeypatch, token_budget):
    for module in (local, token_tree):
        monkeypatch.setattr(module, "get_token_budget", lambda *_: token_budget)


@pytest.mark.parametrize("token_budget", [16, 1024])
def test_replies_equal_stock_greedy_generation(directory, prompt, token_budget, monkeypatch):
    set_token_budget(monkeypatch, token_budget)
    stock = StockModel(directory)
    expected = [stock.generate_reply(prompt, request) for request in REQUESTS]

    assert LocalModel(directory, "fp32").generate_replies(prompt, REQUESTS) == expected
    assert len({reply.text for reply in expected}) > 3


@pytest.mark.parametrize("is_optimized", ["0", "1"])
def test_replies_do_not_depend_on_the_cache_layer(chat_model, prompt, is_optimized, monkeypatch):
    monkeypatch.setenv("ARGFRAME_OPTIMIZATIONS", is_optimized)
    # The buffers then grow in the middle of decoding.
    monkeypatch.setattr(preallocated_cache, "SPARE_TOKENS", 7)
    stock = StockModel(chat_model)
    expected = [stock.generate_reply(prompt, request) for request in REQUESTS]

    assert LocalModel(chat_model, "fp32").generate_replies(prompt, REQUESTS) == expected


def test_scores_equal_those_of_separate_sequences(directory, prompt):
    stock = StockModel(directory)
    continuations = [CONTINUATIONS[: index % 6] for index in range(len(REQUESTS))]

    scores = LocalModel(directory, "fp32").score_continuations(prompt, REQUESTS, continuations)

    assert scores == [
        pytest.approx([stock.score_continuation(prompt, request, text) for text in texts], abs=1e-3)
        for request, texts in zip(REQUESTS, continuations, strict=True)
    ]


def test_earlier_calls_do_not_change_a_reply(chat_model, prompt):
    model, stock = LocalModel(chat_model, "fp32"), StockModel(chat_model)
    other_prompt = prompt.model_copy(update={"system": "", "examples": []})

    for index, request in enumerate(REQUESTS):
        current_prompt = other_prompt if index % 3 == 0 else prompt
        expected = stock.generate_reply(current_prompt, request)
        assert model.generate_replies(current_prompt, [request, request]) == [expected, expected]
        model.score_continuations(prompt, [request], [CONTINUATIONS])


def test_the_prefix_is_computed_once_and_the_cache_is_bounded(chat_model, prompt, forward_calls, monkeypatch):
    set_token_budget(monkeypatch, 150)
    long_prompt = prompt.model_copy(update={"examples": prompt.examples * 20})
    prefix_length = len(StockModel(chat_model).encode_request(long_prompt, {"premise": ""}))
    model = LocalModel(chat_model, "fp32")
    model.generate_replies(long_prompt, REQUESTS[:1])
    forward_calls.clear()

    model.generate_replies(long_prompt, REQUESTS)

    token_counts, cache_lengths, row_counts = zip(*forward_calls, strict=True)
    assert sum(token_counts) < prefix_length
    assert max(cache_lengths) <= prefix_length + 150
    assert 1 < max(row_counts) < len(REQUESTS)


def test_a_call_after_an_interrupted_forward_pass_is_correct(chat_model, prompt, monkeypatch):
    stock = StockModel(chat_model)
    model = LocalModel(chat_model, "fp32")
    model.generate_replies(prompt, REQUESTS)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(type(stock.model.model.layers[0].mlp), "forward", lambda *_: 1 / 0)
        model.generate_replies(prompt, REQUESTS)

    expected = [stock.generate_reply(prompt, request) for request in REQUESTS]
    assert model.generate_replies(prompt, REQUESTS) == expected


def test_no_requests_and_no_continuations_give_empty_results(chat_model, prompt):
    model = LocalModel(chat_model, "fp32")

    assert model.generate_replies(prompt, []) == []
    assert model.score_continuations(prompt, [], []) == []
    assert model.score_continuations(prompt, REQUESTS[:2], [[], [""]]) == [[], [0]]


def test_a_request_that_exceeds_the_context_is_not_truncated(chat_model, prompt):
    model, requests = LocalModel(chat_model, "fp32"), [REQUESTS[0], {"premise": "rent " * 5000}]

    expected = StockModel(chat_model).generate_reply(prompt, REQUESTS[0])
    assert model.generate_replies(prompt, requests) == [expected, Reply("", "cut")]
    with pytest.raises(InputError, match=r"Request 2 has \d{5} tokens .* is 4096 tokens"):
        model.score_continuations(prompt, requests, [["Yes"], ["Yes"]])


@pytest.mark.parametrize(("precision", "tolerance"), [("bf16", 0.5), ("int8", 0)])
def test_other_precisions_give_the_scores_of_fp32(chat_model, prompt, precision, tolerance):
    arguments = prompt, REQUESTS[:4], [["Yes", "No"]] * 4
    expected = LocalModel(chat_model, "fp32").score_continuations(*arguments)

    scores = LocalModel(chat_model, precision).score_continuations(*arguments)

    assert scores == [pytest.approx(row, abs=tolerance) for row in expected]


def test_a_model_without_a_chat_template_is_refused(chat_model, tmp_path):
    shutil.copytree(chat_model, tmp_path / "base", ignore=shutil.ignore_patterns("chat_template.jinja"))

    with pytest.raises(InputError, match="base has no chat template"):
        LocalModel(tmp_path / "base", "fp32")


@pytest.mark.parametrize(
    ("model_type", "overrides"), [("lfm2", {"layer_types": ["conv", "full_attention"]}), ("bloom", {})]
)
def test_a_model_that_ignores_masks_or_positions_is_refused(model_type, overrides, tmp_path):
    with pytest.raises(InputError, match=rf"\({model_type}\) does not support custom attention masks"):
        LocalModel(build_tiny_chat_model(tmp_path, model_type, **overrides), "fp32")
