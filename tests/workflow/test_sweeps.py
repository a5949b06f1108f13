import re
from collections import Counter

import pytest
from project import read_rows

from argframe.errors import InputError
from argframe.evaluation.statistics import Estimate
from argframe.provenance.record import read_job_record
from argframe.report.sweep_plot import select_panels
from argframe.report.sweep_tables import SweepScore
from argframe.workflow.sweeps import expand_sweep


def test_each_combination_has_its_values_and_keeps_the_other_settings():
    sweep = {"novelty": [0, 0.1], "generator.training.learning_rate": [0.01, 0.02]}
    combinations = expand_sweep({"sweep": sweep, "generator": {"training": {"batch_size": 3}}})
    assert [(run.config.novelty, run.config.generator.training.learning_rate) for run in combinations] == [
        (0, 0.01),
        (0, 0.02),
        (0.1, 0.01),
        (0.1, 0.02),
    ]
    assert {run.config.generator.training.batch_size for run in combinations} == {3}
    assert combinations[1].config.name == "demo-generator.training.learning_rate-0.02-novelty-0"


def test_values_that_are_no_file_names_get_distinct_run_names():
    combinations = expand_sweep({"sweep": {"models.generator": ["a/b", "a_b", "../a/b"]}})
    names = {run.config.name for run in combinations}
    assert len(names) == 3
    assert not [name for name in names if "/" in name]


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"noveltyy": [0]}, "noveltyy is no setting. Did you mean novelty"),
        ({"rerank.loss": ["absolute", "squard"]}, "with rerank.loss=squard: .*'absolute' or 'squared'"),
        ({"novelty": 0.1}, "sweep.novelty is 0.1. .*list"),
        ({"novelty": []}, "at least 1 item"),
        ({"novelty": [0, 0.0]}, "novelty lists 0 twice"),
        ({"name": ["a"]}, "name cannot be swept"),
        ({"seed": list(range(101))}, "101 combinations, and the limit is 100"),
    ],
)
def test_a_bad_sweep_is_refused(sweep, message):
    with pytest.raises(InputError, match=message):
        expand_sweep({"sweep": sweep})


def test_the_plot_shows_the_systems_that_the_sweep_changes():
    def list_scores(value):
        return [
            SweepScore(system, metric, Estimate(value if system == "no-frame" else 1, None, None, 1))
            for system in ("best", "no-frame")
            for metric in ("omega_rouge1", "rouge1", "fear_success")[: 2 + (system == "best")]
        ]

    [panels] = select_panels([({"seed": str(value)}, list_scores(value)) for value in (1, 2)])
    assert [title for title, _ in panels] == ["no-frame: ROUGE-1 on Ω", "no-frame: ROUGE-1 on test"]


def test_the_sweep_table_has_each_runs_scores_and_an_auditable_chain(rerun):
    rerun.configure(sweep={"resamples": [200, 100]})
    saved_config = (rerun.results / "config.yaml").read_bytes()
    rerun.run("snakemake", "--cores=2", "--show-failed-logs", "--config", "checkpoint_seconds=5")
    assert (rerun.results / "config.yaml").read_bytes() == saved_config
    plan = rerun.run("snakemake", "--dry-run", "--forcerun", "train_gst")
    assert set(re.findall(r"^rule (\w*train_gst):", plan, re.M)) == {"run1_train_gst", "run2_train_gst"}

    table = rerun.results / "report/sweep.csv"
    rows, runs = read_rows(table), read_rows(rerun.results / "report/sweep_runs.csv")
    assert list(rows[0]) == ["resamples", "system", "metric", "value", "low", "high", "n"]
    assert set(Counter((row["resamples"], row["system"], row["metric"]) for row in rows).values()) == {1}
    for run in runs:
        report = rerun.results.with_name(run["run"]) / "report"
        values = {
            row["metric"]: row
            for row in rows
            if (row["resamples"], row["system"]) == (run["resamples"], "best")
        }
        [expected] = (
            row
            for row in read_rows(report / "conclusions.csv")
            if (row["system"], row["metric"]) == ("best", "rouge1")
        )
        assert [float(values["rouge1"][key]) for key in ("value", "high")] == [
            float(expected[key]) for key in ("value", "high")
        ]
        [omega] = (row for row in read_rows(report / "conclusions_omega.csv") if row["system"] == "best")
        assert float(values["omega_rouge1"]["value"]) == pytest.approx(float(omega["rouge1"]))
        assert {"valid", "fear_success"} <= values.keys()
        assert (
            read_job_record(report.parent / "provenance/models/generators/best.json").reused_from == "paper"
        )
    assert "ROUGE-1 on Ω" in (rerun.results / "report/sweep.svg").read_text()

    assert "report/judged.csv (of another run" in rerun.run("argframe", "audit", table)
    assert rerun.run("argframe", "audit", table, "--verify").startswith("Verified")
    (report.parent / "conclusions/outputs/test/best.jsonl").unlink()
    assert "paper-resamples-100/conclusions/outputs/test/best.jsonl" in rerun.run(
        "argframe", "audit", table, "--verify", status=1
    )
