import csv
import json
import sys

import pytest
from openpyxl import load_workbook

from argframe.apply import Reframed
from argframe.cli import commands
from argframe.cli.app import main
from argframe.cli.output_files import check_output, write_output
from argframe.cli.views import format_reframings
from argframe.data.tables import read_table
from argframe.errors import InputError
from argframe.reframing.edits import find_edits
from argframe.workflow.project import SNAKEMAKE

TEXTS = ["=SUM(A1:A9)", "#N/A", "a\x1b[2J\r\nb", "_x0041_", "007"]


def test_strings_round_trip_as_text_cells_in_xlsx(tmp_path):
    write_output(tmp_path / "out.xlsx", ({"text": text, "score": -0.5} for text in TEXTS))
    cells = list(load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2))
    assert {(text.data_type, score.value) for text, score in cells} == {("s", -0.5)}
    assert [row["text"] for row in read_table(tmp_path / "out.xlsx", ["text"])] == TEXTS


def test_a_formula_is_escaped_in_csv_and_a_list_is_json(tmp_path):
    write_output(tmp_path / "out.csv", [{"text": TEXTS[0], "score": -0.5, "notes": ["é"]}])
    with (tmp_path / "out.csv").open(encoding="utf-8") as file:
        assert list(csv.reader(file))[1] == ["'=SUM(A1:A9)", "-0.5", '["é"]']


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx"])
def test_a_failure_midway_leaves_the_old_file_and_nothing_else(tmp_path, name):
    def generate_records():
        yield {"text": "fine"}
        raise InputError("late")

    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match="late"):
        write_output(tmp_path / name, generate_records())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_cell_that_xlsx_would_truncate_is_rejected(tmp_path):
    with pytest.raises(InputError, match="row 2: a cell is too long"):
        write_output(tmp_path / "out.xlsx", [{"text": "x" * 40_000}])


def test_the_diff_is_coloured_and_control_characters_are_escaped(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    text, reframed = "\x1b[2J a threat", "\x1b[2J a task"
    result = Reframed(
        id="1",
        text=text,
        reframed=reframed,
        edits=find_edits(text, reframed),
        entailment=1,
        notes=[],
        suggestions=[],
    )
    assert list(format_reframings([result])) == [
        "\\x1b[2J a \x1b[31m[-threat-]\x1b[0m\x1b[32m{+task+}\x1b[0m"
    ]


def test_inspect_prints_what_the_workflow_would_read(argframe, tmp_path):
    (tmp_path / "mine.csv").write_text("My survey\n\nPremise;ID;Topic;Conclusion\nNone;7;NA;So\n;8;t;c\n")
    assert json.loads(argframe("inspect", "arguments", tmp_path / "mine.csv")) == {
        **{"id": "7", "topic": "NA", "premise": "None", "conclusion": "So", "stance": None, "frame": ""}
    }


@pytest.mark.parametrize(
    ("kind", "content", "warning"),
    [
        ("arguments", "topic,premise,conclusion\nt,p,c\nt,P,c\n", "1 kept: same premise and conclusion"),
        ("arguments", "topic,premise,conclusion\nt,p,c\n", "need 4 topics, and the arguments have 1"),
        ("premises", f"text\n{'word ' * 26}\n", "1 kept: not 5 to 25 words long, which the preset laptop"),
    ],
)
def test_inspect_warns_of_what_a_run_will_drop(tmp_path, capsys, kind, content, warning):
    (tmp_path / "mine.csv").write_text(content)
    commands.run_inspect(kind, tmp_path / "mine.csv", None)
    assert warning in capsys.readouterr().err


def test_run_passes_every_argument_to_snakemake_unchanged(argframe, monkeypatch):
    calls, arguments = [], ["--dry-run", "-c2", "--config", "preset=laptop", "--", "conclusions"]
    monkeypatch.setattr("os.execv", lambda _, command: calls.append(command))
    argframe("run", *arguments)
    assert calls == [[*SNAKEMAKE, *arguments]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("conclude --input in.csv -o out.csv", "in.csv, line 3: the premise is empty"),
        ("conclude --input in.csv -o in.csv", "would replace the input"),
        ("conclude --input in.csv -o out.pdf", "must end in .jsonl, .csv, .xlsx"),
        ("conclude --topic t", "Give either"),
        ("conclude --topic t --premise p --system no-frame", "needs a trained run"),
        ("reframe --from . text", "is no results directory"),
        ("inspect argumnets in.csv", "Choose from: arguments"),
        ("inspect texts \x1b[2J.txt", "\\x1b[2J.txt: no such file"),
    ],
)
def test_bad_input_gives_status_2_one_message_and_no_file(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {})
    (tmp_path / "in.csv").write_text("topic,premise\nt,p\nt,\n")
    monkeypatch.setattr(sys, "argv", ["argframe", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_name_that_the_file_system_rejects_raises_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        check_output(tmp_path / f"{'a' * 300}.csv", None)


def test_run_has_a_short_help_that_names_every_target(argframe, monkeypatch):
    calls = []
    monkeypatch.setattr("os.execv", lambda _, command: calls.append(command))
    lines = argframe("run", "--help").splitlines()
    first_words = {line.split()[0] for line in lines if line}
    assert {
        "report",
        "conclusions",
        "reframing",
        "ablation",
        "study",
        "fetch",
        "--snakemake-help",
    } <= first_words
    assert len(lines) < 30
    argframe("run", "--snakemake-help")
    assert calls == [[*SNAKEMAKE, "--help"]]
