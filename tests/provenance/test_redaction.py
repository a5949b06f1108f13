"""An exported crate names no file, model directory or rater of the user's."""

import hashlib
import json

import pytest
from recorded_run import RecordedRun
from rocrate.rocrate import ROCrate

from argframe.provenance.chain import trace_chain
from argframe.provenance.crate import export_crate
from argframe.provenance.hashes import hash_files
from argframe.provenance.verify import verify_chain
from argframe.workflow.source_table import identify_source

PRIVATE_NAMES = ["quentin", "ximena", "zoltan", "layoffs", "wojciech", "acme"]
RESULTS = [
    "report/study.csv",
    "report/study_problems.csv",
    "report/index.html",
    "study/packets",
    "models/generator",
]


@pytest.fixture
def recorded_run(tmp_path):
    run = RecordedRun(tmp_path / "results" / "acme-pilot")

    def write_files(name, files):
        for file, text in files.items():
            (tmp_path / name / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / file).write_text(text)
        return tmp_path / name

    def add_source(name, files, user_path):
        settings = {f"sources.{name}": identify_source(name, user_path).model_dump(mode="json")}
        return run.add_job("fetch_source", f"sources/{name}", files, settings=settings)

    rating_files = {"study-quentin.csv": "1", "from Ximena/ratings.ximena": "2", "Zoltan é.xlsx": "2"}
    ratings = add_source("ratings", rating_files, write_files("returned", rating_files))
    substitute = {"layoffs 2024.csv": "3"}
    lexicon = add_source("nrc_lexicon", substitute, write_files("lexicon", substitute) / "layoffs 2024.csv")
    bundled = add_source("demo_units", {"claimdev.tsv": "4"}, None)

    weights = {"wojciech.safetensors": "5"}
    model = run.add_model("generator", weights, "acme-t5", None, hash_files(write_files("acme-t5", weights)))
    model_files = {"README.md": "Base model: acme-t5", "model.safetensors": "6"}
    trained = run.add_job("train_generator", "models/generator", model_files, [model, bundled])
    run.add_job("write_page", "report/index.html", "models/base/generator: acme-t5", [trained])

    key = run.add_job("sample_study", "study/key.jsonl", "7", [bundled])
    panel = {"study.panel": {"raters": ["quentin", "Ximena"], "ratings_per_item": 2}}
    packets = {"quentin.html": "Ratings by quentin", "sheets/Ximena-single.csv": "Ximena"}
    run.add_job("write_packets", "study/packets", packets, [key], panel)
    run.add_job("count_ratings", "report/study_problems.csv", "study-quentin.csv, row 2", [key, ratings])
    counted = run.add_job("count_ratings", "study/counted.jsonl", '{"rater": "quentin"}', [key, ratings])
    run.add_job("tabulate_study", "report/study.csv", "figures", [counted, lexicon])
    return run.directory


def export_artifact(run_directory, artifact, output_directory):
    export_crate(trace_chain(run_directory, [artifact]), output_directory)
    return output_directory


@pytest.mark.parametrize("artifact", RESULTS)
def test_no_content_or_file_name_of_a_crate_contains_a_private_name(recorded_run, tmp_path, artifact):
    crate_directory = export_artifact(recorded_run, artifact, tmp_path / "crate")
    paths = list(crate_directory.rglob("*"))
    assert crate_directory / f"results/provenance/{artifact}.json" in paths
    for path in paths:
        content = str(path.relative_to(crate_directory)).encode() + (
            path.read_bytes() if path.is_file() else b""
        )
        assert [name for name in PRIVATE_NAMES if name.encode() in content.lower()] == [], path


def test_a_redacted_crate_preserves_its_hashes_and_describes_the_redaction(recorded_run, tmp_path):
    crate_directory = export_artifact(recorded_run, "report/study.csv", tmp_path / "crate")
    crate = ROCrate(crate_directory)
    assert (crate_directory / "results/report/study.csv").read_text() == "figures"
    assert sorted(crate.get(f"#sources/ratings/file-{number}")["sha256"] for number in (1, 2, 3)) == sorted(
        hashlib.sha256(text).hexdigest() for text in (b"1", b"2", b"2")
    )
    assert all((crate_directory / entity.id).is_file() for entity in crate.data_entities)

    redacted = "results/provenance/sources/ratings.json"
    assert "placeholders" in crate.get(redacted)["description"]
    assert "placeholders" in json.loads((crate_directory / redacted).read_text())["redacted"]
    unchanged = "provenance/sources/demo_units.json"
    assert (crate_directory / "results" / unchanged).read_bytes() == (recorded_run / unchanged).read_bytes()
    assert crate.get("results/sources/demo_units/claimdev.tsv")

    # The copied records still form a chain, in which only the withheld result is missing.
    faults = verify_chain(trace_chain(crate_directory / "results", ["report/study.csv"])).faults
    assert [(fault.file, fault.problem) for fault in faults] == [("study/counted.jsonl", "is missing")]


def test_an_export_omits_the_model_card_that_names_a_local_base_model(recorded_run, tmp_path):
    crate = ROCrate(export_artifact(recorded_run, "models/generator", tmp_path / "crate"))
    assert crate.get("results/models/generator/model.safetensors")
    assert "redacted" in crate.get("#models/generator/README.md")["description"]
