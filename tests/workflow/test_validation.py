import json

import pytest
from project import read_rows

from argframe.apply import Concluder, Detector, model_store, pretrained


def test_validation_has_every_component_and_is_on_the_page(finished):
    rows = read_rows(finished.results / "report/validation.csv")
    assert list(rows[0]) == ["component", "dataset", "metric", "value", "low", "high", "n"]
    assert {row["component"] for row in rows} == {
        *["finder/lexicon", "finder/detector", "validity_judge", "frame_classifier"],
        *(f"check/{name}" for name in ("similarity", "meaning", "entailment", "verifier")),
        *(
            f"reframing/{name}"
            for name in ("best", "prompted", "entrust", "entrust-filtered", "lexrep", "gst")
        ),
        *["reframing/no-entailment", "reframing/no-markers"],
    }
    page = (finished.results / "report/index.html").read_text(encoding="utf-8")
    assert "table-validation-finder" in page
    assert "model-written stand-in" in page


def test_no_test_sentence_is_a_training_example(finished):
    for corpus, model in {"bias_marks": "detector", "substitutes": "edit_verifier"}.items():
        test_texts = [row["text"] for row in read_rows(finished.results / f"data/{corpus}/test.jsonl")]
        examples = [
            row
            for split in ("train", "dev")
            for row in read_rows(finished.results / f"data/examples/{model}/{split}.jsonl")
        ]
        assert test_texts
        assert [row for row in examples if any(row["text"] in text for text in test_texts)] == []


def test_an_exported_adapter_scores_like_the_model_of_its_run(rerun, tiny_models, monkeypatch):
    rerun.build("adapters")
    monkeypatch.setattr(pretrained, "ADAPTERS", rerun.results / "adapters")
    monkeypatch.setattr(
        model_store, "FRAME_TERMS", rerun.results / "adapters/best_generator/frame_terms.json"
    )
    monkeypatch.setattr(
        pretrained,
        "locate_model",
        lambda reference: tiny_models["detector"].with_name(reference.partition("@")[0]),
    )
    [shipped], [trained] = (
        Concluder(run).conclude("Buses", "Fares rose.", 1) for run in (None, rerun.results)
    )
    assert shipped.frame_fit == pytest.approx(trained.frame_fit, abs=1e-3)
    assert shipped.conclusion == shipped.candidates[0].text
    assert "| `demo_frames` |" in (rerun.results / "adapters/best_generator/README.md").read_text()
    text = "End the death tax."
    [shipped], [trained] = (Detector(run).detect(text).spans for run in (None, rerun.results))
    assert shipped.score == pytest.approx(trained.score, abs=0.01)
    assert (
        "| `demo_bias_marks` | model-written for argframe | MIT |"
        in (rerun.results / "adapters/detector/README.md").read_text()
    )


def test_the_shipped_adapters_are_small_and_name_their_origin():
    files = [file for file in pretrained.ADAPTERS.rglob("*") if file.is_file()]
    assert sum(file.stat().st_size for file in files) < 20e6
    for name, source in {
        "best_generator": "webis_subset",
        "conclusion_verifier": "argkp",
        "frame_classifier": "congress_tweets",
        "detector": "babe",
        "edit_verifier": "swords",
    }.items():
        [origin] = json.loads((pretrained.ADAPTERS / name / "provenance.json").read_text())["models"].values()
        assert len(origin["revision"]) == 40
        assert f"| `{source}` |" in (pretrained.ADAPTERS / name / "README.md").read_text()
