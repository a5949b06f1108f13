"""`audit TABLE --system S --metric M` traces one number."""

import csv
import json
import tarfile
from pathlib import Path

import pytest
from recorded_run import RecordedRun

from argframe.errors import InputError
from argframe.provenance.chain import trace_chain
from argframe.provenance.record import get_record_path, read_job_record, write_job_record
from argframe.report.score_audit import build_score_audit, format_score_audit
from argframe.report.score_selection import select_scores

ARCHIVE = Path(__file__).parents[1] / "stored_runs/0.1.0.tar.xz"
RERANKED_SYSTEM = "specF+genFArg+smoothing+frame-rerank"


@pytest.fixture(scope="module")
def stored_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("score-audit")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(directory, filter="data")
    return directory / "results/stored"


@pytest.fixture
def ablation_run(tmp_path):
    """Both tasks in one table, and two reframing systems that one job measures."""
    run = RecordedRun(tmp_path)
    model = run.add_job(
        "train", "models/writer", {"weights": "1"}, [], {"writer": {"rate": 0.1, "epochs": 2}}
    )
    outputs = [
        run.add_job("choose", "conclusions/outputs/test/best.jsonl", "", [model]),
        run.add_job("substitute", "reframing/outputs/fear/best.jsonl", "", [], {"margin": 1}),
        run.add_job("copy", "reframing/outputs/fear/copy.jsonl", "", [], {"other": 1}),
    ]
    metrics = [
        run.add_job("measure_conclusions", "conclusions/metrics/test/best.jsonl", "", outputs[:1]),
        run.add_job("measure_reframings", "reframing/metrics/fear/own.jsonl", "", outputs[1:]),
    ]
    rows = [
        "task,system,metric,value,low,high,n",
        "conclusions,best,rouge1,31.6,30.1,33.2,12",
        "fear,best,edited,87.5,,,1",
        "fear,copy,edited,0.5,,,1",
    ]
    run.add_job("tabulate_ablation", "report/ablation.csv", "\n".join(rows), metrics, {"seed": 13})
    return run


@pytest.fixture
def audit_score(argframe):
    def invoke_audit(run_directory, table, system, metric, *options, status=0):
        path = run_directory / f"report/{table}.csv"
        return argframe("audit", path, "--system", system, "--metric", metric, *options, status=status)

    return invoke_audit


def test_the_view_has_the_number_and_only_its_chain(ablation_run, audit_score):
    assert audit_score(ablation_run.directory, "ablation", "best", "rouge1").splitlines() == [
        "rouge1 of best in report/ablation.csv:",
        "  task=conclusions: 31.6, 95 % interval [30.1, 33.2], n=12",
        "Jobs at commit unknown:",
        "  train, choose, measure_conclusions, tabulate_ablation",
        "Trained models:",
        "  writer",
        "Settings:",
        "  seed=13",
        "  writer{epochs=2, rate=0.1}",
    ]


def test_json_has_the_score_and_its_settings(ablation_run, audit_score):
    audit = json.loads(
        audit_score(ablation_run.directory, "ablation", "best", "edited", "--json", "--verify")
    )
    statistics = {"value": 87.5, "low": None, "high": None, "n": 1}
    assert audit["scores"] == [
        {"system": "best", "metric": "edited", "labels": {"task": "fear"}, "statistics": statistics}
    ]
    assert audit["settings"] == {"margin": "1", "seed": "13"}
    assert audit["verification"] == {"checked": 3, "faults": [], "not_checked": []}


def test_verification_covers_only_the_chain_of_the_number(ablation_run, audit_score):
    directory = ablation_run.directory
    (directory / "reframing/outputs/fear/copy.jsonl").write_text("edited")
    output = audit_score(directory, "ablation", "best", "edited", "--verify")
    assert output.endswith("Verified: 3 files match their records.\n")
    output = audit_score(directory, "ablation", "copy", "edited", "--verify", status=1)
    assert output.endswith("FAILED: reframing/outputs/fear/copy.jsonl was edited\n")


@pytest.mark.parametrize("artifact", ["reframing/metrics/fear/own.jsonl", "report/ablation.csv"])
def test_a_lost_record_is_named(ablation_run, audit_score, artifact):
    get_record_path(ablation_run.directory, artifact).write_text("{}")
    output = audit_score(ablation_run.directory, "ablation", "best", "edited")
    assert f"Not traced:\n  the record of {artifact} was edited\n" in output


def test_both_views_name_the_run_of_a_reused_result(ablation_run, argframe, audit_score):
    directory = ablation_run.directory
    record = read_job_record(get_record_path(directory, "models/writer"))
    write_job_record(directory, record.model_copy(update={"reused_from": "demo"}))
    output = audit_score(directory, "ablation", "best", "rouge1")
    assert "Jobs at commit unknown, reused from run demo:\n  train\nJobs at commit unknown:\n" in output
    tree = argframe("audit", directory / "report/ablation.csv")
    assert "train at commit unknown, reused from run demo, " in tree
    assert tree.count("reused") == 1


def test_the_spread_descends_from_every_seed_of_the_system(tmp_path, audit_score):
    run = RecordedRun(tmp_path)
    metrics = [
        run.add_job("measure_conclusions", f"conclusions/metrics/test/{system}.jsonl", "")
        for system in ("best", "best+seed2", "no-frame+seed2")
    ]
    run.add_job("tabulate_seeds", "report/seeds.csv", "system,metric,mean,seeds\nbest,rouge1,1.5,2", metrics)
    assert "  mean=1.5, seeds=2\n" in audit_score(tmp_path, "seeds", "best", "rouge1")
    audit = json.loads(audit_score(tmp_path, "seeds", "best", "rouge1", "--json"))
    assert list(audit["records"]) == ["report/seeds.csv", *metrics[:2]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--system bset --metric rouge1", "no system 'bset'. Give --system with one of: best, copy.$"),
        ("--system copy --metric rouge1", "no metric 'rouge1' with system 'copy'. .* one of: edited.$"),
        ("--system best", "^Give --metric with one of: rouge1, edited.$"),
        ("--metric rouge1", "^Give --system with one of: best, copy.$"),
        ("--system best --metric edited --where task=joy", "no task 'joy' .* one of: fear.$"),
        ("--system best --metric edited --where fear", "is not COLUMN=VALUE .*: task.$"),
        ("--system best --metric edited --crate crate", "exports a whole result"),
    ],
)
def test_a_bad_selection_lists_the_choices(ablation_run, argframe, options, message):
    with pytest.raises(InputError, match=message):
        argframe("audit", ablation_run.directory / "report/ablation.csv", *options.split())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "does not have the format"),
        (b"\xff", "does not have the format"),
        (b"system,metric,value\nbest,f1", "does not have the format"),
        (b"system,metric,value\nbest,f1,high", "does not have the format"),
        (b"system,metric,value", "has no rows with the columns"),
        (b"component,metric,value\nbest,f1,1", "has no rows with the columns"),
    ],
)
def test_a_file_without_scores_is_rejected(tmp_path, content, message):
    (table := tmp_path / "table.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        select_scores(table, "best", "f1", [])


@pytest.mark.parametrize(
    ("selection", "included", "excluded"),
    [
        ("conclusions no-frame rouge1", "generators/no-frame", "generators/best base/bertscore references/"),
        ("conclusions no-frame bertscore", "base/bertscore references/", "generators/best omega/"),
        (f"conclusions {RERANKED_SYSTEM} rouge1", "base/bertscore stance_classifier", "references/ /best"),
        ("conclusions_differences best rouge1 --where against=no-frame", "/best /no-frame", "baseline specF"),
        ("conclusions_copying baseline-lead copied", "outputs/test/baseline-lead", "metrics/ models/"),
        ("conclusions_copying reference copied", "sources/arguments", "outputs/"),
        ("judged best valid", "judged/best base/validity_judge", "controls no-frame"),
        ("judged random valid", "judged/controls", "generators/"),
        ("reframing copy calm", "fear/copy partisan/copy reframing/lexicon", "entrust best models/"),
        ("reframing gst meaning --where task=fear", "models/gst meaning_judge", "fear/copy outputs/partisan"),
        ("reframing_tests gst similarity", "fear/gst fear/entrust.jsonl base/similarity", "lexrep _judge"),
        ("steering best hit", "steering_classifier generators/best", "no-frame judge novelty"),
        ("steering best valid", "judge/calibration validity_judge", "steering_classifier"),
        ("steering no-frame hit", "generators/no-frame", "judge"),
        ("novelty best valid", "metrics/novelty validity_judge", "steer"),
    ],
)
def test_a_stored_run_is_pruned_by_system_and_metric(stored_run, audit_score, selection, included, excluded):
    names = " ".join(json.loads(audit_score(stored_run, *selection.split(), "--json"))["records"])
    assert [part for part in included.split() if part not in names] == []
    assert [part for part in excluded.split() if part in names] == []


def test_only_the_settings_of_the_metric_are_shown(stored_run, audit_score):
    audit = json.loads(audit_score(stored_run, "reframing", "copy", "fluent", "--json"))
    assert [key for key in audit["settings"] if key.startswith("judges.")] == ["judges.perplexity_ratio"]


def test_each_system_of_each_table_fits_a_screen_and_reaches_a_source(finished):
    table_names = set()
    for table in finished.results.glob("report/*.csv"):
        with table.open(newline="") as file:
            rows = [row for row in csv.DictReader(file) if {"system", "metric"} <= row.keys()]
        chain = trace_chain(finished.results, [f"report/{table.name}"] if rows else [])
        for system, metric in {row["system"]: row["metric"] for row in rows}.items():
            audit = build_score_audit(chain, select_scores(table, system, metric, []), verify=False)
            lines = format_score_audit(audit)
            assert len(lines) <= 40, lines
            assert max(map(len, lines)) <= 100, lines
            assert audit.sources, lines
            table_names.add(table.stem)
    assert {"conclusions", "conclusions_differences", "reframing", "judged", "steering"} <= table_names
