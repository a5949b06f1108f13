import hashlib

import pytest
from project import read_rows
from rocrate.rocrate import ROCrate

from argframe.errors import InputError
from argframe.locations import SCRIPTS
from argframe.provenance.chain import trace_chain
from argframe.provenance.crate import FIGURES_ONLY

TABLE = "report/tallies.csv"


def test_the_crate_describes_the_run_and_omits_non_redistributable_files(run, argframe, tmp_path):
    directory = tmp_path / "crate"
    argframe("audit", run / TABLE, "--crate", directory)
    crate = ROCrate(directory)
    assert "https://w3id.org/ro/wfrun/workflow/0.5" in [
        profile.id for profile in crate.root_dataset["conformsTo"]
    ]
    [run_action] = [
        action for action in crate.get_by_type("CreateAction") if action["instrument"] is crate.mainEntity
    ]
    [table] = run_action["result"]
    assert table["sha256"] == hashlib.sha256((directory / table.id).read_bytes()).hexdigest()

    for included in (TABLE, "data/arguments/test.jsonl", "provenance/models/gst.json"):
        assert (directory / "results" / included).is_file()
    # The NRC lexicon is the only source of the demo that may not be redistributed.
    for withheld in (
        "sources/nrc_lexicon",
        "reframing/lexicon.jsonl",
        "data/pairs",
        "models/gst",
        "models/base",
    ):
        assert (run / withheld).exists()
        assert not (directory / "results" / withheld).exists()
    assert "may not be redistributed" in crate.get("#reframing/lexicon.jsonl")["description"]


def test_the_outputs_of_figures_only_scripts_contain_no_input_text(finished):
    run = finished.results
    rows = [*read_rows(run / "data/arguments/test.jsonl"), *read_rows(run / "reframing/inputs/fear.jsonl")]
    texts = {row[key] for row in rows for key in ("topic", "premise", "conclusion", "text") if key in row}
    records = trace_chain(run, ["report/index.html"]).records
    exported = [artifact for artifact, record in records.items() if record.script in FIGURES_ONLY]

    assert "report/steering.csv" in exported
    for artifact in exported:
        content = (run / artifact).read_text(encoding="utf-8")
        assert not [text for text in texts if text in content], artifact


def test_each_figures_only_script_exists():
    stored_only = {"fit_best_weights"}
    assert {script.stem for script in SCRIPTS.glob("*.py")} >= FIGURES_ONLY - stored_only


def test_an_edited_chain_is_not_exported(run, argframe, tmp_path):
    (run / TABLE).write_text("better figures")
    argframe("audit", run / TABLE, "--crate", tmp_path / "crate", status=1)
    assert not (tmp_path / "crate").exists()


def test_a_non_empty_output_directory_is_rejected(run, argframe):
    with pytest.raises(InputError, match="is in use"):
        argframe("audit", run / TABLE, "--crate", run)
