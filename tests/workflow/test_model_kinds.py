"""A model that does not suit its role is rejected with the role, the model and the requirement."""

import json
import shutil

import pytest

from argframe.errors import InputError
from argframe.workflow import script_call
from argframe.workflow.base_models import link_local_model
from argframe.workflow.job import Job, JobContext
from argframe.workflow.model_kinds import KIND_BY_ROLE, check_model_kind


def test_every_role_accepts_the_architecture_of_the_paper_preset(paper, tiny_models):
    assert KIND_BY_ROLE.keys() == {role for role, _ in paper.models}
    for role, directory in tiny_models.items():
        check_model_kind(role, "tiny", directory)


@pytest.mark.parametrize(
    ("role", "architecture", "expected"),
    [
        ("reframer", "roberta", "RobertaForMaskedLM.*an encoder-decoder"),
        ("instruction", "bert", "BertForMaskedLM.*a causal language model"),
        ("gst", "t5", "T5ForConditionalGeneration.*a causal language model"),
        ("masked_lm", "roberta-mnli", "RobertaForSequenceClassification.*a masked language model"),
        ("gruen_lm", "sentence-bert", "BertModel.*a masked language model"),
        ("validity_judge", "bart", "BartForConditionalGeneration.*an NLI classifier"),
        ("cola_classifier", "gpt2", "GPT2LMHeadModel.*a text encoder"),
        ("bertscore", "flan-t5", "T5ForConditionalGeneration.*no encoder-decoder"),
        ("similarity", "gpt2", "GPT2LMHeadModel.*a sentence-transformers model"),
        ("frame_classifier", "static", "no valid config.json.*a text encoder"),
    ],
)
def test_a_model_of_the_wrong_kind_fails_at_fetch_time(tiny_models, tmp_path, role, architecture, expected):
    source = tiny_models["generator"].with_name(architecture)

    with pytest.raises(InputError, match=rf"^models\.{role}: .*/{architecture} .*{expected}"):
        link_local_model(role, source, tmp_path)


def test_a_model_without_architectures_is_named_in_the_load_error(tiny_models, tmp_path, monkeypatch):
    from transformers import AutoModelForMaskedLM

    from argframe.models.loading import load_inference_model

    source = shutil.copytree(tiny_models["gst"], tmp_path / "my-model")
    config = json.loads((source / "config.json").read_text())
    (source / "config.json").write_text(json.dumps(config | {"architectures": None}))
    directory = tmp_path / "models/base/masked_lm"
    link_local_model("masked_lm", source, directory)

    def main(model):
        load_inference_model(AutoModelForMaskedLM, model, "fp32")

    monkeypatch.setattr(script_call, "_load_script", lambda script: main)
    empty = dict.fromkeys(["outputs", "wildcards", "arguments", "paths", "local_models"], {})  # noqa: RUF024
    context = JobContext.model_construct(
        script="load", results=tmp_path, inputs={"model": [directory]}, checkpoint_seconds=0, **empty
    )
    with pytest.raises(InputError, match=r"^models\.masked_lm \(my-model\): .*as AutoModelForMaskedLM"):
        script_call.call_script(Job(settings={}, code="", context=context), tmp_path)
