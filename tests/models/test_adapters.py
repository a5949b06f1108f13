import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoModelForSequenceClassification

from argframe.errors import InputError
from argframe.models.adapters import add_adapter
from argframe.models.checkpoints import Checkpoints
from argframe.models.classifier import Classifier
from argframe.models.records import Example, TaggedExample
from argframe.models.settings import LoraSettings
from argframe.models.tagger import Tagger
from argframe.models.tagger_training import train_tagger
from argframe.models.trainer import TrainingRun
from argframe.records import write_records

EXAMPLES = [
    Example(text=f"{opening} {word}", target=word)
    for opening in ("the", "a new", "no")
    for word in ("rent", "bus")
]


def test_lora_learns_and_changes_only_the_adapted_layers_and_the_head(train_on, tiny_models):
    directory = train_on("model", EXAMPLES, epochs=30, lora=LoraSettings(frozen_layers=1))
    assert Classifier(directory, "fp32").predict_labels(["the rent", "no bus"]) == ["rent", "bus"]
    base, trained = (
        load_file(path / "model.safetensors") for path in (tiny_models["frame_classifier"], directory)
    )
    changed = {name for name in base.keys() & trained.keys() if not torch.equal(base[name], trained[name])}
    assert len(changed) == 6
    assert all(".layer.1." in name and name.endswith(".weight") for name in changed)


def test_the_saved_adapter_gives_the_merged_model_with_plain_peft(train_on, tiny_models):
    directory = train_on("model", EXAMPLES, epochs=2, lora=LoraSettings())
    base = AutoModelForSequenceClassification.from_pretrained(tiny_models["frame_classifier"])
    models = (
        PeftModel.from_pretrained(base, directory / "adapter"),
        AutoModelForSequenceClassification.from_pretrained(directory),
    )
    torch.testing.assert_close(*(model(input_ids=torch.tensor([[0, 7, 9, 2]])).logits for model in models))
    assert str(tiny_models["frame_classifier"]) not in (directory / "adapter/adapter_config.json").read_text()


@pytest.mark.parametrize(
    ("role", "model_class"),
    [
        ("generator", AutoModelForSeq2SeqLM),
        ("reframer", AutoModelForSeq2SeqLM),
        ("gst", AutoModelForCausalLM),
        ("instruction", AutoModelForCausalLM),
    ],
)
def test_any_generator_gets_gradients_for_its_adapter_alone(tiny_models, role, model_class):
    model = model_class.from_pretrained(tiny_models[role])
    add_adapter(model, LoraSettings())
    ids = torch.tensor([[5, 6, 7]])
    model(input_ids=ids, labels=ids).loss.backward()
    names = [name for name, weight in model.named_parameters() if weight.grad is not None]
    assert names
    assert all("lora_" in name for name in names)


def test_freezing_every_layer_is_refused(tiny_models):
    with pytest.raises(InputError, match="leaves no layer"):
        add_adapter(AutoModelForCausalLM.from_pretrained(tiny_models["gst"]), LoraSettings(frozen_layers=9))


def test_a_tagger_learns_the_marked_word_and_reads_past_its_context(tiny_models, paper, tmp_path):
    texts = ["the rent is high", "a bus and rent", "rent a bus", "the bus is new"]
    spans = [[(start, start + 4)] if (start := text.find("rent")) >= 0 else [] for text in texts]
    data = tmp_path / "examples.jsonl"
    write_records(data, [TaggedExample(text=text, spans=row) for text, row in zip(texts, spans, strict=True)])
    settings = paper.classifiers.detector
    training = settings.training.model_copy(update={"learning_rate": 0.01, "max_epochs": 60, "lora": None})
    run = TrainingRun(13, "fp32", Checkpoints(tmp_path / "checkpoints", 600), tmp_path / "model")
    train_tagger(
        tiny_models["detector"],
        data,
        data,
        settings.model_copy(update={"training": training, "max_tokens": 8}),
        run,
    )
    long_text = " ".join(["the bus is new"] * 5)
    short, long = Tagger(tmp_path / "model", "fp32").score_tokens(["a bus and rent", long_text])
    assert "".join("a bus and rent"[slice(*span)] for span, score in short if score > 0.5) == "rent"
    assert "".join(long_text[slice(*span)] for span, _ in long) == long_text.replace(" ", "")


def test_frozen_layers_freezes_only_the_encoder_of_a_generator(tiny_models):
    model = AutoModelForSeq2SeqLM.from_pretrained(tiny_models["best_generator"])
    add_adapter(model, LoraSettings(frozen_layers=model.config.num_layers))
    adapted = {
        tuple(name.split(".")[:3]) for name, weight in model.named_parameters() if weight.requires_grad
    }
    assert adapted == {("decoder", "block", str(index)) for index in range(model.config.num_decoder_layers)}
