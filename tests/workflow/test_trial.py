"""`limit=N` runs the whole DAG on a few rows, apart from the full run."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import read_rows

from argframe.apply.runs import find_default_run
from argframe.config import load_config
from argframe.errors import InputError
from argframe.row_counts import RowCounts
from argframe.trial import sample_rows
from argframe.workflow.run_config import resolve_config


def test_a_trial_builds_the_report_from_few_rows_and_labels_it(fresh):
    fresh.configure(limit=20, variants=[{"frames": ["specF"], "rerank": ["frame-sensitive"]}])
    output = fresh.build("report")
    results = fresh.directory / "results/paper-trial"
    assert not fresh.results.exists()
    assert "Warning" not in output

    row_counts = [len(read_rows(results / f"data/arguments/{split}.jsonl")) for split in ("train", "test")]
    assert row_counts == [20, 4]
    assert len(read_rows(results / "reframing/outputs/fear/best.jsonl")) == 4
    histories = [json.loads(path.read_text()) for path in results.glob("models/**/training.json")]
    assert len(histories) == 14
    assert all(len(history["step_losses"]) <= 3 for history in histories)

    assert "This is a trial (limit=20)" in (results / "report/index.html").read_text()
    assert "comes from a trial run" in (results / "models/gst/README.md").read_text()
    records = [json.loads(path.read_text()) for path in (results / "provenance").rglob("*.json")]
    assert {record["settings"]["trial"]["limit"] for record in records} == {20}
    assert find_default_run(results.parent) is None


def test_a_trial_keeps_the_models_and_the_sizes_that_decide_memory():
    full, trial = (resolve_config(load_config({"preset": "paper", "limit": limit})) for limit in (None, 48))
    assert (trial.name, trial.models, trial.data) == ("paper-trial", full.models, full.data)
    assert (trial.generator.training.batch_size, trial.generator.training.max_epochs) == (32, 1)
    assert (trial.reframer.max_examples, trial.classifiers.stance_classifier.max_examples) == (48, 48)
    request = trial.resources.generator_training
    assert (request.mem_mb, request.gpu, request.runtime) == (48000, True, 30)


def test_a_trial_never_replaces_a_full_run_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results/drug-trial/provenance").mkdir(parents=True)
    (tmp_path / "results/drug-trial/config.yaml").write_text("name: drug-trial")
    with pytest.raises(InputError, match="results/drug-trial holds a full run"):
        resolve_config(load_config({"name": "drug", "limit": 8}))
    assert find_default_run().name == "drug-trial"


@given(st.lists(st.integers(0, 3), max_size=40), st.integers(1, 20))
def test_a_sample_is_ordered_counted_and_spread_over_the_strata(strata, row_count):
    rows, row_counts = list(enumerate(strata)), RowCounts(read=len(strata))
    sample = sample_rows(rows, row_count, row_counts, lambda row: row[1])
    assert sample == sorted(set(sample) & set(rows))
    assert len(sample) == row_counts.kept == min(row_count, len(rows))
    sampled, available = Counter(stratum for _, stratum in sample), Counter(strata)
    largest = max(sampled.values(), default=0)
    assert all(sampled[stratum] >= min(size, largest - 1) for stratum, size in available.items())
