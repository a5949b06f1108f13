import json
import random
import shutil
import sys

import pytest

from argframe.errors import InputError
from argframe.provenance.chain import trace_chain
from argframe.provenance.record import read_job_record, seal_record, write_job_record
from argframe.provenance.verify import verify_chain

TABLE = "report/conclusions.csv"
METRICS = "conclusions/metrics/test/no-frame.jsonl"


def test_the_tree_reaches_sources_licences_and_base_models(run, argframe):
    tree = argframe("audit", run / TABLE)
    assert tree.startswith(f"{TABLE}\n")
    for expected in (
        "model-written for argframe; licence: MIT",
        "t5, revision local",
        "rerank.loss=absolute",
    ):
        assert expected in tree
    assert "demo_posts" not in tree


def test_a_file_inside_a_model_resolves_to_its_training_record(run, argframe):
    audit = json.loads(argframe("audit", run / "models/gst/model.safetensors", "--json"))
    assert audit["records"][audit["result"]]["script"] == "train_gst"
    assert set(audit["sources"]) == {"sources/demo_posts", "sources/demo_units", "sources/nrc_lexicon"}


def test_audit_imports_no_torch_and_a_bad_path_exits_with_2(finished):
    command = [sys.executable, "-X", "importtime", "-c", "from argframe.cli.app import main; main()", "audit"]
    import_log = finished.run(*command, f"results/paper/{TABLE}", "--verify")
    assert "argframe.provenance.verify" in import_log
    assert "torch" not in import_log
    assert "has no provenance record" in finished.run("argframe", "audit", "Snakefile", status=2)


def test_one_changed_byte_in_any_file_of_the_chain_is_reported(run):
    chain = trace_chain(run, [METRICS])
    files = [file for name, record in chain.records.items() for file in record.outputs[name]]
    records = [f"provenance/{name}.json" for name in chain.records]
    assert {"models/generators/no-frame/model.safetensors", "sources/demo_arguments/arguments.csv"} < set(
        files
    )
    rng = random.Random(0)
    for file in files + records:
        original = (run / file).read_bytes()
        changed = bytearray(original)
        changed[rng.randrange(len(changed))] ^= 1
        (run / file).write_bytes(changed)
        assert [fault.file for fault in verify_chain(trace_chain(run, [METRICS])).faults] == [file]
        (run / file).write_bytes(original)


def test_missing_and_added_files_fail(run, argframe):
    (run / METRICS).unlink()
    (run / "models/cola_classifier/extra.bin").touch()
    assert argframe("audit", run / TABLE, "--verify", status=1).splitlines() == [
        f"FAILED: {METRICS} is missing",
        "FAILED: models/cola_classifier/extra.bin was added",
    ]


def test_absent_sources_and_base_models_pass_verification(run, argframe):
    shutil.rmtree(run / "sources")
    shutil.rmtree(run / "models/base")
    output = argframe("audit", run / "report/index.html", "--verify")
    assert "not checked, because absent: sources/demo_arguments/arguments.csv" in output
    assert "not checked, because absent: models/base/generator/model.safetensors" in output


def test_a_result_whose_input_was_rebuilt_is_reported(rerun, argframe):
    lead = "conclusions/outputs/test/baseline-lead.jsonl"
    rerun.edit("src/argframe/conclusions/systems/baselines.py", "= 12", "= 3")
    rerun.build(lead)
    assert argframe("audit", rerun.results / TABLE, "--verify", status=1).splitlines() == [
        f"FAILED: {result} was built from another version of {lead}"
        for result in (TABLE, "conclusions/metrics/test/baseline-lead.jsonl")
    ]


def test_a_record_of_a_later_format_requires_an_upgrade(run):
    path = run / f"provenance/{TABLE}.json"
    path.write_bytes(seal_record(path.read_bytes().replace(b'"version": 1', b'"version": 2', 1)))
    with pytest.raises(InputError, match="Upgrade argframe"):
        trace_chain(run, [TABLE])


def test_a_record_with_a_path_outside_the_run_is_rejected(run):
    record = read_job_record(run / f"provenance/{TABLE}.json")
    write_job_record(run, record.model_copy(update={"outputs": {TABLE: {"../notes.txt": "0"}}}))
    assert trace_chain(run, [TABLE]).lost_records == {TABLE: "describes other files"}


def test_records_and_model_cards_contain_no_absolute_path(finished, tmp_path_factory):
    files = [*finished.results.glob("provenance/**/*.json"), *finished.results.glob("models/**/README.md")]
    for file in [*files, finished.results / "config.yaml"]:
        assert str(tmp_path_factory.getbasetemp()) not in file.read_text()
        assert '"/' not in file.read_text()


def test_every_trained_model_has_a_model_card_with_its_origin(finished):
    directories = [file.parent for file in finished.results.glob("models/**/training.json")]
    assert len(directories) == 16
    for directory in directories:
        card = (directory / "README.md").read_text()
        assert "Base model: " in card
        assert "| `seed` | 13 |" in card
