"""`diff` prints a difference only between scores of the same metric on the same test set."""

import json

import pytest
from recorded_run import RecordedRun

from argframe.provenance.code import digest_code_files
from argframe.report.comparability import BERTSCORE_MODULE
from argframe.report.run_comparison import compare_runs

DEFAULTS = {
    "arguments": "tolls",
    "fear_texts": "storm",
    "bertscore_model": "weights",
    "layer": 17,
    "bertscore_digest": digest_code_files("measure_conclusions")[BERTSCORE_MODULE],
    "lexicon": "kill",
    "meaning_judge": "weights",
    "max_arguments": 5,
    "judged_count": 5,
    "rated_count": 4,
    "seed": 1,
    "labels": "valid",
    "outputs": "old outputs",
}
CHANGES = {
    "best rouge1",
    "best bertscore",
    "fear best calm",
    "fear best meaning",
    "partisan best calm",
    "partisan best meaning",
    "judged best valid",
    "rated single best valid",
    "rated reframing best meaning",
}


def build_run(directory, value, **overrides):
    """Every score of the run is `value`."""
    options, run = DEFAULTS | overrides, RecordedRun(directory)

    def format_metrics(names, **fields):
        """One output, which gives no interval."""
        return json.dumps({"id": "1", "group": "1", "metrics": dict.fromkeys(names, value)} | fields)

    def add_table(name, header, rows, inputs):
        lines = [f"{header},n,value,low,high,p", *(f"{row},{value},,," for row in rows)]
        run.add_job(
            f"tabulate_{name}", f"report/{name}.csv", "\n".join(lines), inputs, {"resamples": 9, "seed": 1}
        )

    arguments = run.add_job("split_arguments", "data/arguments/test.jsonl", options["arguments"])
    conclusions = run.add_job(
        "gather", "conclusions/outputs/test/best.jsonl", options["outputs"], [arguments]
    )
    measured = run.add_job(
        "measure_conclusions",
        "conclusions/metrics/test/best.jsonl",
        format_metrics(["rouge1", "bertscore"]),
        [conclusions, run.add_model("bertscore", {"model.safetensors": options["bertscore_model"]})],
        {"bertscore": {"layer": options["layer"]}},
        {BERTSCORE_MODULE: options["bertscore_digest"]},
    )
    add_table(
        "conclusions", "system,oracle,metric", ["best,False,rouge1,9", "best,False,bertscore,9"], [measured]
    )

    judges = [
        run.add_job("read_lexicon", "reframing/fear_lexicon.jsonl", options["lexicon"]),
        run.add_model("meaning_judge", {"model.safetensors": options["meaning_judge"]}),
    ]
    reframings, metrics = [], []
    for task, texts in {"fear": options["fear_texts"], "partisan": "tax"}.items():
        inputs = run.add_job("read_reframing_inputs", f"reframing/inputs/{task}.jsonl", texts)
        outputs = run.add_job("gather", f"reframing/outputs/{task}/best.jsonl", options["outputs"], [inputs])
        reframings.append(outputs)
        content = format_metrics(["calm", "meaning"], system="best")
        metrics.append(
            run.add_job(
                "measure_reframings", f"reframing/metrics/{task}/own.jsonl", content, [outputs, *judges]
            )
        )
    rows = [f"{task},best,{metric},9" for task in ("fear", "partisan") for metric in ("calm", "meaning")]
    add_table("reframing", "task,system,metric", rows, metrics)

    labels = run.add_job("copy", "sources/labels", {"labels.csv": options["labels"]})
    calibration = run.add_job("calibrate_judge", "judge/calibration.json", str(value), [labels])
    settings = {"seed": options["seed"], "judge.max_arguments": options["max_arguments"]}
    judged = run.add_job(
        "judge_conclusions",
        "conclusions/judged/best.jsonl",
        format_metrics(["valid"], system="best"),
        [arguments, conclusions, calibration],
        settings,
    )
    add_table("judged", "system,oracle,metric", [f"best,False,valid,{options['judged_count']}"], [judged])

    settings = {"seed": options["seed"]}
    key = run.add_job(
        "sample_study", "study/key.jsonl", options["outputs"], [conclusions, *reframings], settings
    )
    rows = [f"single,best,,valid,{options['rated_count']}", "reframing,best,,meaning,4"]
    add_table("study", "design,system,against,aspect", rows, [key, judged, *metrics])
    return run


def compare_scores(first, second):
    """The names of the scores with a printed difference, and all other lines."""
    lines = list(compare_runs([first.directory, second.directory]))
    lines = [line.strip() for line in lines[lines.index("Metrics:") + 1 :]]
    suffix = ": 10.00 → 12.50 (+2.50)"
    changes = {line.removesuffix(suffix) for line in lines if line.endswith(suffix)}
    return changes, [line for line in lines if not line.endswith(suffix)]


@pytest.mark.parametrize(
    ("overrides", "omitted", "expected"),
    [
        ({"outputs": "new outputs"}, set(), []),
        (
            {"arguments": "rents"},
            {"best rouge1", "best bertscore", "judged best valid", "rated single best valid"},
            [
                f"{section}: not compared, the test sets differ (data/arguments/test.jsonl)"
                for section in ("conclusions", "judged", "rated single")
            ],
        ),
        (
            {"fear_texts": "flood"},
            {"fear best calm", "fear best meaning", "rated reframing best meaning"},
            [
                f"{section}: not compared, the test sets differ (reframing/inputs/fear.jsonl)"
                for section in ("fear", "rated reframing")
            ],
        ),
        (
            {"seed": 2},
            {"judged best valid", "rated single best valid", "rated reframing best meaning"},
            [
                f"{section}: not compared, the test sets differ (the sample's seed)"
                for section in ("judged", "rated single", "rated reframing")
            ],
        ),
        (
            {"max_arguments": 8, "judged_count": 8},
            {"judged best valid"},
            ["judged best: not compared, the test sets differ (5 and 8 inputs)"],
        ),
        (
            {"rated_count": 3},
            {"rated single best valid"},
            ["rated single best: not compared, the test sets differ (4 and 3 inputs)"],
        ),
        (
            {"bertscore_model": "other weights", "layer": 5},
            {"best bertscore"},
            [
                "conclusions bertscore: not compared, the metric differs "
                "(bertscore.layer, models/base/bertscore)"
            ],
        ),
        (
            {"bertscore_digest": "05054046b830389a"},
            {"best bertscore"},
            ["conclusions bertscore: not compared, the metric differs (the prefix space)"],
        ),
        ({"bertscore_digest": "refactored"}, set(), []),
        (
            {"lexicon": "harm"},
            {"fear best calm", "partisan best calm"},
            [
                f"{task} calm: not compared, the metric differs (reframing/fear_lexicon.jsonl)"
                for task in ("fear", "partisan")
            ],
        ),
        (
            {"meaning_judge": "other weights"},
            {"fear best meaning", "partisan best meaning"},
            [
                f"{task} meaning: not compared, the metric differs (models/base/meaning_judge)"
                for task in ("fear", "partisan")
            ],
        ),
        (
            {"labels": "novel"},
            {"judged best valid"},
            ["judged valid: not compared, the metric differs (sources/labels)"],
        ),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
def test_only_comparable_scores_get_a_difference(tmp_path, overrides, omitted, expected):
    first, second = build_run(tmp_path / "first", 10), build_run(tmp_path / "second", 12.5, **overrides)
    assert compare_scores(first, second) == (CHANGES - omitted, expected)


def test_the_seed_does_not_matter_if_all_arguments_are_judged(tmp_path):
    first = build_run(tmp_path / "first", 10, max_arguments=None)
    second = build_run(tmp_path / "second", 12.5, max_arguments=None, seed=2)
    assert "judged best valid" in compare_scores(first, second)[0]


def test_equal_scores_on_different_test_sets_are_not_reported_as_equal(tmp_path):
    first, second = build_run(tmp_path / "first", 10), build_run(tmp_path / "second", 10, arguments="rents")
    assert "Metrics: no difference" not in compare_runs([first.directory, second.directory])


def test_comparability_uses_the_inputs_from_which_a_table_was_built(tmp_path):
    first, second = build_run(tmp_path / "first", 10), build_run(tmp_path / "second", 12.5, arguments="rents")
    second.add_job("split_arguments", "data/arguments/test.jsonl", DEFAULTS["arguments"])
    assert "best rouge1" not in compare_scores(first, second)[0]

    second.add_job(
        "measure_conclusions", "conclusions/metrics/test/best.jsonl", "", ["data/arguments/test.jsonl"]
    )
    changes, other_lines = compare_scores(first, second)
    assert "best rouge1" not in changes
    assert other_lines[0].startswith("report/conclusions.csv: not compared, no record shows the test set")
