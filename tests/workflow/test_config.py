import pytest
import yaml

from argframe.config import load_config
from argframe.data.splits import split_arguments
from argframe.data.webis import read_arguments
from argframe.errors import InputError
from argframe.locations import ROOT
from argframe.row_counts import RowCounts
from argframe.workflow.run_config import resolve_config


def list_paper_systems(config):
    return [spec.name for spec in config.conclusion_registry.specs if spec.origin == "paper"]


def test_the_user_overrides_the_preset_and_that_overrides_paper():
    config = load_config({"preset": "laptop", "generator": {"training": {"weight_decay": "1e-5"}}})
    training = config.generator.training
    assert (config.name, training.weight_decay, training.max_epochs, training.batch_size) == (
        "laptop",
        1e-5,
        2,
        32,
    )


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"preset": "labtop"}, "Did you mean laptop"),
        ({"generator": {"training": {"learningrate": 1}}}, "Did you mean learning_rate"),
        ({"variants": [{"frame": []}]}, "variants.0.frame is no setting. Did you mean frames"),
        ({"variants": [{}, {}]}, "no-frame is listed twice"),
        ({"variants": [{"rerank": ["frame-sensitive"]}]}, "needs a frame"),
        ({"study": {"panel": {"raters": ["Ana", "A\uff4ea", "Bo"]}}}, "two raters have the same name"),
        ({"shards": 0}, "shards is 0"),
        ({"name": "../elsewhere"}, "name is"),
        ({"paths": {"demo_argument": "."}}, "Did you mean demo_arguments"),
        ({"paths": {"webis": "."}}, "would be ignored"),
        ({"paths": {"demo_cola": "nowhere"}}, "nowhere does not exist"),
    ],
)
def test_an_invalid_setting_is_named_in_the_error(overrides, message):
    with pytest.raises(InputError, match=message):
        load_config(overrides)


def test_the_conda_environment_has_the_pins_of_pip():
    *_, pip_section = yaml.safe_load((ROOT / "envs/argframe.yaml").read_text())["dependencies"]
    assert pip_section["pip"] == (ROOT / "envs/requirements.txt").read_text().splitlines()[1:]


def test_a_model_that_both_selects_and_judges_is_noted():
    assert resolve_config(load_config({"preset": "laptop"})).omission_notes == ()
    [note] = resolve_config(
        load_config({"preset": "laptop", "models": {"edit_verifier": "facebook/bart-large-mnli"}})
    ).omission_notes
    assert note.endswith("edit_verifier and meaning_judge.")


@pytest.mark.parametrize(("preset", "is_noted"), [("paper", False), ("laptop", False), ("demo", True)])
def test_identical_frame_classifiers_are_noted(preset, is_noted):
    notes = " ".join(resolve_config(load_config({"preset": preset})).omission_notes)
    assert ("frame_classifier and steering_classifier" in notes) == is_noted


def test_the_generator_of_best_defaults_to_the_configured_generator():
    assert load_config({"models": {"generator": "mine"}}).models.best_generator == "mine"
    assert (
        load_config({"models": {"generator": "mine", "best_generator": "other"}}).models.best_generator
        == "other"
    )


@pytest.mark.parametrize(
    ("unlabelled_splits", "frame_count", "note"),
    [
        ((), 2, None),
        (("omega",), 2, None),
        ((), 1, "The training arguments have fewer than two"),
        (("dev",), 2, "The topics that are held out"),
        (("omega", "test"), 2, "The topics that are held out"),
    ],
)
def test_specf_is_reranked_only_if_the_regressor_has_examples_in_each_split(
    tmp_path, unlabelled_splits, frame_count, note
):
    file = tmp_path / "mine.csv"

    def write_arguments(unlabelled_ids=()):
        rows = (
            f"{n},t{n},p{n},c,{['pro', 'con'][n % 2]},"
            f"{'' if str(n) in unlabelled_ids else 'ab'[n % frame_count]}"
            for n in range(20)
        )
        file.write_text("\n".join(["id,topic,premise,conclusion,stance,frame", *rows]))

    write_arguments()
    config = load_config({"preset": "laptop", "paths": {"arguments": file}})
    splits = split_arguments(read_arguments(file, RowCounts()), config.split, RowCounts())
    write_arguments([argument.id for name in unlabelled_splits for argument in splits[name]])
    run_config = resolve_config(config)
    assert [text[: len(note or "")] for text in run_config.omission_notes] == ([note] if note else [])
    assert ("specF+genFArg+smoothing+rerank" in list_paper_systems(run_config)) == (note is None)
    assert {"specF+genFArg+smoothing", "no-frame+rerank"} <= set(list_paper_systems(run_config))


def test_four_topics_without_stances_train_no_stance_model(tmp_path):
    (tmp_path / "mine.csv").write_text("topic,premise,conclusion\na,a,a\nb,b,b\nc,c,c\nd,d,d\n")
    run_config = resolve_config(load_config({"paths": {"arguments": tmp_path / "mine.csv"}}))
    assert list_paper_systems(run_config) == ["no-frame", "no-frame+smoothing"]
    assert "no stance_classifier, and no reranking of no-frame+smoothing." in " ".join(
        run_config.omission_notes
    )


@pytest.mark.parametrize(("baseline", "is_noted"), [({}, True), ({"baseline": "roberta-large"}, False)])
def test_another_models_bertscore_baseline_is_noted(baseline, is_noted):
    changes = {"models": {"bertscore": "FacebookAI/roberta-large@main"}, "bertscore": baseline}
    notes = resolve_config(load_config({"preset": "paper"} | changes)).omission_notes
    assert any("set bertscore.baseline" in note for note in notes) == is_noted
