"""Each benchmark runs once on tiny models. Its outputs are checked, and its time is not."""

import json
import runpy
import sys
from pathlib import Path

import pytest
from project import read_rows

from argframe.apply.runs import TrainedRun
from argframe.errors import InputError
from argframe.locations import SCRIPTS
from benchmarks import __main__ as suite
from benchmarks import commands, peers
from benchmarks.rows import ROWS
from benchmarks.stages import Stages
from benchmarks.timing import prepare_benchmark
from benchmarks.workload import Workload

COUNT = 3
pytestmark = pytest.mark.cpu


@pytest.fixture
def run_both_sides(finished, shipped_models, argframe, monkeypatch, capsys, tmp_path):
    """Run a row in this process, which saves importing torch for each side."""

    def run_in_process(command, directory):
        if command[0] != sys.executable:
            return argframe(*command[1:]).splitlines()
        capsys.readouterr()
        peers.main(*command[3:])
        return capsys.readouterr().out.splitlines()

    def run_row(name, count=COUNT):
        workload = Workload(TrainedRun(finished.results), tmp_path)
        return [
            prepare_benchmark(side, workload, count).run() for side in (ROWS[name].ours, ROWS[name].baseline)
        ]

    monkeypatch.setattr(commands, "run_process", run_in_process)
    return run_row


def test_both_trainers_take_one_update_for_each_batch(run_both_sides):
    ours, baseline = run_both_sides("train-tuned", 32)
    assert len(ours) == len(baseline) == 2
    assert ours[0] == pytest.approx(baseline[0], rel=0.5)


@pytest.mark.parametrize("name", ["generate-tuned", "generate-ct2", "generate-ct2-int8"])
def test_both_searches_give_several_candidates_for_each_input(run_both_sides, name):
    for outputs in run_both_sides(name):
        assert [len(set(candidates)) > 1 for candidates in outputs] == [True] * COUNT


def test_both_scorers_give_the_same_scores(run_both_sides):
    ours, baseline = (
        [candidate.scores for pool in pools for candidate in pool] for pools in run_both_sides("score")
    )
    assert len(ours) == 8 * COUNT
    assert ours == [pytest.approx(scores, abs=1e-3) for scores in baseline]


def test_both_sides_build_pairs_from_the_premises(run_both_sides):
    ours, baseline = ({pair.id for pair in pairs} for pairs in run_both_sides("pairs", 20))
    assert ours & baseline


def test_both_instruction_models_give_the_same_replies(run_both_sides):
    ours, baseline = run_both_sides("prompted")
    assert len(ours) == COUNT
    assert ours == baseline


@pytest.mark.parametrize(
    ("name", "field", "count"),
    [
        ("detect", "spans", COUNT),
        ("reframe", "reframed", COUNT),
        ("conclude", "conclusion", COUNT),
        ("judge", "valid", COUNT),
        ("cold-start", "reframed", 1),
    ],
)
def test_a_command_and_its_peer_answer_every_input(run_both_sides, name, field, count):
    ours, peer = run_both_sides(name, count)
    assert [field in json.loads(line) for line in ours] == [True] * count
    assert len([json.loads(line) for line in peer]) == count


def test_the_table_has_a_row_for_each_size(finished, tmp_path, monkeypatch):
    monkeypatch.setitem(ROWS, "prompted", ROWS["prompted"]._replace(counts=(2,)))
    suite.main(finished.results, ["prompted"], rounds=1, table=tmp_path / "bench.csv")
    [row] = read_rows(tmp_path / "bench.csv")
    assert (row["name"], row["count"], row["unit"]) == ("prompted", "2", "requests/s")
    assert float(row["ratio"]) == pytest.approx(float(row["ours"]) / float(row["baseline"]), rel=0.02)


def test_a_source_with_too_few_rows_is_refused(finished, tmp_path):
    with pytest.raises(InputError, match="needs 2000 rows"):
        Workload(TrainedRun(finished.results), tmp_path).sample_sentences(2000)


def test_every_scaled_stage_writes_its_outputs(finished, tmp_path):
    for script, _, arguments in Stages(TrainedRun(finished.results), tmp_path, 0.01).list_stages():
        paths = [
            path for value in arguments.values() for path in (value if isinstance(value, list) else [value])
        ]
        # The input files have a suffix.
        outputs = [
            path
            for path in paths
            if isinstance(path, Path) and path.parent == tmp_path and not (path.suffix or path.is_dir())
        ]
        for path in outputs:
            path.unlink(missing_ok=True)
        runpy.run_path(str(SCRIPTS / f"{script}.py"))["main"](**arguments)
        assert outputs
        assert all(path.stat().st_size for path in outputs), script
