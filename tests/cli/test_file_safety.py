"""No command replaces its input, and a failed write leaves the old file and one message."""

import json
import os
import resource
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from argframe.cli.app import main
from argframe.cli.output_files import write_output

ARGFRAME = [sys.executable, "-c", "from argframe.cli.app import main; main()"]
TABLE = "topic,premise,conclusion\n" + "".join(f"t{n},premise {n},conclusion {n}\n" for n in range(200))


@pytest.fixture
def input_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [Path(name) for name in ("data/sub/a.csv", "linked.csv", "phrases.txt", "results/r/report/a.csv")]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(TABLE)
    Path("results/r/provenance").mkdir()
    Path("data/b.csv").symlink_to("../linked.csv")
    Path("symlink.csv").symlink_to(files[0])
    Path("hardlink.csv").hardlink_to(files[0])
    return files


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("inspect arguments data -o data/sub/a.csv", "would replace the input"),
        ("inspect arguments data -o hardlink.csv", "would replace the input"),
        ("inspect arguments data -o linked.csv", "would replace the input"),
        ("inspect arguments data/sub/a.csv -o symlink.csv", "would replace the input"),
        ("reframe --phrases phrases.txt words -o phrases.txt", "would replace the input"),
        ("reframe words -o results/r/report/a.csv", "would replace the input"),
        ("conclude --from results/r --input linked.csv -o results/r/report/a.csv", "would replace the input"),
        ("judge --from results/r --input linked.csv -o results/r/report/a.csv", "would replace the input"),
        ("reframe phrases.txt", "Use --input phrases.txt"),
        ("conclude --topic t --premise phrases.txt", "Use --input phrases.txt"),
    ],
)
def test_an_input_file_in_the_wrong_argument_is_rejected(
    input_files, monkeypatch, capsys, arguments, message
):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr(sys, "argv", ["argframe", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert message in capsys.readouterr().err
    assert {file.read_text() for file in input_files} == {TABLE}


def test_replacing_a_file_keeps_its_mode_and_its_symlink(tmp_path):
    target, link = tmp_path / "private", tmp_path / "out.jsonl"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_output(link, [{"a": 1}])
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ('{"a": 1}\n', 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "out.jsonl")
    with os.fdopen(os.open(tmp_path / "out.jsonl", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_output(tmp_path / "out.jsonl", [{"a": 1}])
        assert reader.read() == '{"a": 1}\n'


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx"])
def test_a_write_without_space_gives_one_message_and_keeps_the_old_file(input_files, name):
    Path(name).write_text("old")
    process = subprocess.run(
        [*ARGFRAME, "inspect", "arguments", "linked.csv", "-o", name],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert process.stderr == f"argframe: {name}: cannot be written (File too large).\n"
    assert (process.returncode, Path(name).read_text(), list(Path().glob(".*"))) == (2, "old", [])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This test needs /dev/full.")
@pytest.mark.parametrize(
    ("arguments", "name"), [("inspect arguments linked.csv", "standard output"), ("--help", "the output")]
)
def test_a_full_stdout_gives_one_message(input_files, arguments, name):
    with Path("/dev/full").open("w") as full:
        process = subprocess.run(
            [*ARGFRAME, *arguments.split()], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert process.stderr == f"argframe: {name}: cannot be written (No space left on device).\n"
    assert process.returncode == 2


def test_reframe_writes_only_notes_to_stderr(finished, tmp_path):
    text = 'The death tax is unfair, but not "a death tax".'
    process = subprocess.run(
        [*ARGFRAME, "reframe", "--from", finished.results, text],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        check=True,
    )
    notes = json.loads(process.stdout)["notes"]
    assert notes
    assert process.stderr.splitlines() == [f"argframe: record 1: {note}" for note in notes]
