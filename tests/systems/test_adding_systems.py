"""A system joins the comparison by one module and one registry entry, or by a file of its outputs."""

import csv
import json

from project import read_rows

CONCLUSION_MODULE = """
from argframe.conclusions.pipeline import ConclusionPipeline, Generation


class EchoPipeline(ConclusionPipeline):
    def generate_conclusions(self, arguments):
        assert not any(argument.conclusion for argument in arguments)
        return [Generation(f"Echo {argument.topic}") for argument in arguments]
"""
REFRAMING_MODULE = """
from argframe.reframing.pipeline import ReframingPipeline
from argframe.reframing.records import Reframing


class EchoPipeline(ReframingPipeline):
    def reframe_texts(self, items, row_counts):
        return [Reframing.from_text(item, item.text.replace("a", "o")) for item in items]
"""


def read_scores(project, table, system):
    rows = read_rows(project.results / f"report/{table}.csv")
    return {(row.get("task"), row["metric"]): float(row["value"]) for row in rows if row["system"] == system}


def write_external_outputs(project):
    """One system returns the references, and the other its inputs."""
    with (project.directory / "perfect.csv").open("w", newline="") as file:
        arguments = read_rows(project.results / "data/arguments/test.jsonl")
        csv.writer(file).writerows(
            [("ID", "Conclusion"), *((row["id"], row["conclusion"]) for row in arguments[::-1])]
        )
    files = (project.results / f"reframing/inputs/{task}.jsonl" for task in ("partisan", "fear"))
    inputs = [row for path in files for row in read_rows(path)]
    lines = (json.dumps({"id": row["id"], "reframed": f"{row['text']} Indeed."}) + "\n" for row in inputs)
    (project.directory / "verbose.jsonl").write_text("".join(lines))
    project.configure(
        systems={
            "perfect": {"task": "conclusions", "outputs": "perfect.csv"},
            "verbose": {"task": "reframing", "outputs": "verbose.jsonl"},
        }
    )


def test_a_module_and_a_registry_entry_add_a_system_to_the_report_and_the_commands(rerun):
    for task, spec, module in [
        ("conclusions", "ConclusionSpec", CONCLUSION_MODULE),
        ("reframing", "ReframingSpec", REFRAMING_MODULE),
    ]:
        (rerun.directory / f"src/argframe/{task}/systems/echo.py").write_text(module)
        entry = f'{spec}(name="echo", pipeline="argframe.{task}.systems.echo:EchoPipeline"),'
        rerun.edit(f"src/argframe/{task}/registry.py", "BUILT_IN_SYSTEMS = (", f"BUILT_IN_SYSTEMS = ({entry}")
    assert not [
        rule for rule in rerun.find_pending_jobs().values() if rule.startswith(("train_", "generate_"))
    ]

    rerun.build("report")
    assert len(read_scores(rerun, "conclusions", "echo")) == 3
    assert read_scores(rerun, "judged", "echo")
    assert read_scores(rerun, "reframing", "echo")["fear", "intact"] < 100
    assert (rerun.results / "report/index.html").read_text().count("<dt>echo</dt>") > 10

    concluded = rerun.run(
        "argframe", "conclude", "--system=echo", "--topic=Buses", "--premise=Fares rose.", "--frame=1"
    )
    assert json.loads(concluded)["conclusion"] == "Echo Buses"
    reframed = rerun.run("argframe", "reframe", "--system=echo", "That plan is a [[disaster]].")
    assert json.loads(reframed)["reframed"] == "That plan is a disoster."

    rerun.edit("src/argframe/conclusions/systems/echo.py", "Echo {", "Echoed {")
    assert {path for path in rerun.find_pending_jobs() if not path.startswith("report/")} == {
        f"conclusions/{step}/echo.jsonl"
        for step in ("outputs/test", "outputs/omega", "metrics/test", "judged")
    }


def test_files_of_outputs_join_the_tables_the_judge_and_the_study(rerun):
    write_external_outputs(rerun)
    rerun.build("report", "study")
    assert read_scores(rerun, "conclusions", "perfect")[None, "rouge1"] == 100
    assert read_scores(rerun, "conclusions_differences", "perfect")[None, "rouge1"] > 0
    assert read_scores(rerun, "judged", "perfect") == read_scores(rerun, "judged", "reference")
    scores = read_scores(rerun, "reframing", "verbose")
    assert (scores["partisan", "intact"], scores["partisan", "edited"]) == (100, 0)
    assert "verbose" in {row["system"] for row in read_rows(rerun.results / "report/reframing_tests.csv")}
    page = (rerun.results / "report/index.html").read_text()
    assert "<dt>perfect</dt>" in page
    assert "<dt>verbose</dt>" in page

    key = read_rows(rerun.results / "study/key.jsonl")
    packet = (rerun.results / "study/packets/rater-1.html").read_text()
    for system in ("perfect", "verbose"):
        item_ids = [entry["item_id"] for entry in key if entry["system"] == system]
        assert item_ids
        assert all(item_id in packet for item_id in item_ids)
    assert "Indeed." in packet
    assert "sources/outputs-perfect" in rerun.run("argframe", "audit", "results/paper/report/conclusions.csv")


def test_scoring_files_of_outputs_trains_nothing(fresh):
    fresh.build("data/arguments/test.jsonl", "reframing/inputs/fear.jsonl", "reframing/inputs/partisan.jsonl")
    write_external_outputs(fresh)
    fresh.build("external")
    assert read_scores(fresh, "external", "perfect")["conclusions", "rougeL"] == 100
    assert read_scores(fresh, "external", "verbose")["fear", "intact"] == 100
    assert [path.name for path in (fresh.results / "models").iterdir()] == ["base"]

    with (fresh.directory / "perfect.csv").open("a") as file:
        file.write("stray,No such argument\n")
    assert "argframe: perfect.csv: unknown ids (1): 'stray'" in fresh.build("external", status=2)
