import pkgutil

import pytest
from project import read_rows

from argframe.conclusions.variants import Variant
from argframe.config import load_config
from argframe.data.system_outputs import read_system_outputs
from argframe.errors import InputError
from argframe.locations import ROOT
from argframe.reframing.registry import ReframingRegistry
from argframe.systems import Pipeline
from argframe.workflow.run_config import resolve_config


def test_every_spec_names_a_pipeline_class():
    config = resolve_config(load_config({"preset": "laptop"}))
    specs = [*config.conclusion_registry.specs, *config.reframing_registry.specs]
    assert {"best", "no-frame+rerank", "baseline-lead", "gst", "released-human"} <= {
        spec.name for spec in specs
    }
    assert all(issubclass(pkgutil.resolve_name(spec.pipeline), Pipeline) for spec in specs)


@pytest.mark.parametrize("name", ["llm", "best", "specF+smoothing+llm", "genFArg+specF"])
def test_an_unknown_name_is_no_variant(name):
    with pytest.raises(ValueError, match="is not the name of a system"):
        Variant.from_name(name)


@pytest.mark.parametrize(
    ("name", "entry", "message"),
    [
        ("best", {}, "argframe uses this name"),
        ("lexrep", {}, "argframe uses this name"),
        ("specF", {}, "argframe uses this name"),
        ("released-mine", {}, "argframe uses this name"),
        ("reference", {}, "argframe uses this name"),
        ("../mine", {}, "should match pattern"),
        ("mine", {"outputs": "absent.csv"}, "absent.csv does not exist"),
        ("prompted", {}, "argframe uses this name"),
        ("mine", {"model": "a/b"}, "give either outputs or model"),
        ("mine", {"base_url": "http://localhost/v1"}, "base_url and prompt go with model"),
        ("mine", {"outputs": None, "model": "m", "base_url": "localhost:80"}, "must start with http"),
        (
            "mine",
            {"outputs": None, "model": "m", "base_url": "http://u:pw@localhost"},
            "^(?!.*pw@).*no credentials",
        ),
        ("mine", {"outputs": None, "model": "m", "prompt": "absent.yaml"}, "absent.yaml does not exist"),
        ("mine", {"task": "concluding"}, "'conclusions' or 'reframing'"),
        ("mine", {"output": "a.csv"}, "Did you mean outputs"),
    ],
)
def test_a_bad_external_system_is_refused(name, entry, message):
    with pytest.raises(InputError, match=message):
        resolve_config(load_config({"systems": {name: {"task": "conclusions", "outputs": __file__} | entry}}))


def test_missing_repeated_and_unknown_ids_are_named(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("id;conclusion\n1;a\n1;b\n9;c\n")
    with pytest.raises(InputError) as error:
        read_system_outputs(file, "conclusion", ["1", "2", "3"], allow_unknown_ids=False)
    assert str(error.value).startswith(
        f"{file}: missing ids (2): '2', '3'; repeated ids (1): '1' (line 3); unknown ids (1): '9' (line 4)."
    )


def test_a_trial_reads_its_sample_from_the_outputs_of_a_full_run(tmp_path):
    file = tmp_path / "mine.jsonl"
    file.write_text('{"id": 1, "reframed": "a"}\n{"id": "2", "reframed": ""}\n')
    assert read_system_outputs(file, "reframed", ["2"], allow_unknown_ids=True)["2"] == ""


def test_an_external_system_gets_no_published_figure():
    registry = ReframingRegistry(
        drop_unedited=False, released={"fear": ["released-human"]}, external=("human",)
    )
    assert [registry.get_spec(name).published_name for name in ("released-human", "human")] == ["human", None]


def test_the_workstation_preset_has_no_system_of_the_papers():
    config = resolve_config(load_config({"preset": "workstation"}))
    for registry in (config.conclusion_registry, config.reframing_registry):
        assert [spec.name for spec in registry.specs if spec.origin == "paper"] == []
        assert {"best", "prompted"} <= {spec.name for spec in registry.specs}
    assert config.split == load_config({"preset": "laptop"}).split


def test_the_published_conclusions_are_valid_outputs_for_one_test_set():
    files = [ROOT / "docs/outputs" / name for name in ("best.csv", "prompted.csv")]
    ids = [row["id"] for row in read_rows(files[0])]
    assert [len(read_system_outputs(file, "conclusion", ids, allow_unknown_ids=False)) for file in files] == [
        347,
        347,
    ]
