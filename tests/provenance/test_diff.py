import contextlib
import json
import re
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from recorded_run import RecordedRun

from argframe.errors import InputError
from argframe.report.comparison_table import ComparisonRow, format_table
from argframe.report.run_comparison import compare_runs

METRICS = "conclusions/metrics/test/best.jsonl"
ROUGE = {"a": 0, "b": 30, "c": 60, "d": 90}


def build_run(directory, rouge=ROUGE, arguments="tolls", groups="", **job_settings):
    """`rouge` is the metric by id. The outputs whose ids are in `groups` share one topic."""
    run = RecordedRun(directory)
    test_set = run.add_job("split_arguments", "data/arguments/test.jsonl", arguments, [], job_settings)
    outputs = (
        {"id": key, "group": "shared" if key in groups else key, "metrics": {"rouge1": value}}
        for key, value in rouge.items()
    )
    run.add_job("measure_conclusions", METRICS, "\n".join(map(json.dumps, outputs)), [test_set])
    table = f"system,oracle,metric,value,low,high,n\nbest,False,rouge1,{fmean(rouge.values())},,,{len(rouge)}"
    run.add_job(
        "tabulate_conclusions", "report/conclusions.csv", table, [METRICS], {"resamples": 2000, "seed": 1}
    )
    return directory


def shift_rouge(*shifts):
    """In reverse order, so that only the ids can pair the outputs."""
    return dict(reversed([(key, ROUGE[key] + shift) for key, shift in zip(ROUGE, shifts, strict=True)]))


@pytest.mark.parametrize(
    ("shifts", "groups", "expected"),
    [
        # Unpaired, this interval would be about 90 points wide.
        ((2, 2, 2, 2), "", "47.00 (+2.00), paired 95 % interval [2.00, 2.00]"),
        # The mean is twice a Binomial(4, 1/4) count, whose 2.5 % and 97.5 % quantiles are 0 and 3.
        ((0, 0, 0, 8), "", "47.00 (+2.00), paired 95 % interval [0.00, 6.00]"),
        # A quarter of the resamples draw the topic of the last output twice.
        ((0, 0, 0, 8), "abc", "47.00 (+2.00), paired 95 % interval [0.00, 8.00]"),
        ((0, 0, 0, -8), "abcd", "43.00 (-2.00)"),
    ],
)
def test_the_interval_resamples_paired_differences_by_topic(tmp_path, argframe, shifts, groups, expected):
    first = build_run(tmp_path / "first", groups=groups)
    second = build_run(tmp_path / "second", shift_rouge(*shifts), groups=groups)
    assert argframe("diff", first, second).endswith(f"Metrics:\n  best rouge1: 45.00 → {expected}\n")


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("edited")])
@pytest.mark.parametrize("damaged_run", ["first", "second"])
def test_metrics_that_the_table_was_not_built_from_give_no_interval(tmp_path, damage, damaged_run):
    runs = [build_run(tmp_path / "first"), build_run(tmp_path / "second", shift_rouge(2, 2, 2, 2))]
    damage(tmp_path / damaged_run / METRICS)
    *_, change, note = compare_runs(runs)
    assert change == "  best rouge1: 45.00 → 47.00 (+2.00)"
    assert note.startswith("  best: no interval, ")


def test_each_of_many_runs_has_a_column_of_what_differs(tmp_path):
    runs = [
        build_run(tmp_path / "base", novelty=0, shards=1),
        build_run(tmp_path / "novel", shift_rouge(2, 2, 2, 2), novelty=0.1, shards=1, unique=1),
        build_run(tmp_path / "copy", novelty=0, shards=1),
        build_run(tmp_path / "rents", shift_rouge(1, 1, 1, 1), arguments="rents", shards=1),
    ]
    assert list(compare_runs(runs)) == [
        "Settings:",
        "           base  novel  copy  rents",
        "  novelty  0     0.1    =     -",
        "Data and base models: no difference",
        "Code: no difference",
        "Environment: no difference",
        "Metrics:",
        "  Changes from base [paired 95 % interval]; = is no change, and - is not compared.",
        "            base   novel               copy  rents",
        "  best",
        "    rouge1  45.00  +2.00 [2.00, 2.00]  =     -",
        "  base against rents:",
        "    conclusions: not compared, the test sets differ (data/arguments/test.jsonl)",
    ]


def test_runs_with_equal_names_are_labelled_by_path(tmp_path):
    runs = [build_run(tmp_path / str(index) / "demo", novelty=index) for index in range(3)]
    with contextlib.chdir(tmp_path):
        _, header, *_ = compare_runs([run.relative_to(tmp_path) for run in runs])
    assert header.split() == ["0/demo", "1/demo", "2/demo"]


def test_a_block_of_columns_has_only_the_rows_that_differ_in_it():
    rows = [ComparisonRow("x", ["1", "2", "=", "="]), ComparisonRow("y", ["3", "=", "=", "4"])]
    assert list(format_table("abcd", rows, width=7)) == ["   a  b", "x  1  2", "   a  d", "y  3  4"]


def test_a_single_run_is_rejected(tmp_path):
    with pytest.raises(InputError, match="two runs or more"):
        list(compare_runs([build_run(tmp_path)]))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(1, 90), st.lists(st.integers(1, 60), min_size=2, max_size=12), st.integers(90, 200))
def test_a_table_fits_the_width_and_keeps_every_cell(label_length, cell_lengths, width):
    cells = [letter * length for letter, length in zip("abcdefghijkl", cell_lengths, strict=False)]
    lines = list(format_table(["_"] * len(cells), [ComparisonRow("x" * label_length, cells)], width))
    assert max(map(len, lines)) <= width
    assert ["".join(lines).count(cell[0]) for cell in cells[1:]] == cell_lengths[1:]


def test_a_run_does_not_differ_from_its_copy(finished, run, argframe):
    lines = argframe("diff", finished.results, run).splitlines()
    assert [line.partition(": ")[2] for line in lines] == ["no difference"] * 5


def test_changed_settings_code_and_metrics_are_reported(finished, rerun, argframe):
    rerun.configure(resamples=300)
    rerun.edit("src/argframe/conclusions/systems/baselines.py", "= 12", "= 3")
    rerun.build("conclusions")
    output = argframe("diff", finished.results, rerun.results)
    assert "resamples: 200 → 200 and 300" in output
    assert "Code:\n  argframe/conclusions/systems/baselines.py: " in output
    assert set(re.findall(r"  (\S+) rouge1: [\d.]+ → [\d.]+ \([+-]", output)) == {"baseline-lead"}
