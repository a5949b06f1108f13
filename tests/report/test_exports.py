import hashlib
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import read_rows

from argframe.config import load_config
from argframe.io import read_yaml
from argframe.report.exports import export_table, format_export_command
from argframe.report.latex import render_latex
from argframe.report.table import Cell, Table
from argframe.workflow.job_settings import save_config
from argframe.workflow.run_config import resolve_config


@pytest.fixture
def compile_latex(tmp_path, unavailable):
    """A function that compiles tables in an `article`, and returns the log's lines on overfull boxes."""
    if not shutil.which("pdflatex"):
        unavailable("This test needs pdflatex on the path, and the package booktabs.")

    def list_overfull_boxes(tables, font_size="10pt"):
        assert tables
        preamble = rf"\documentclass[{font_size}]{{article}}\usepackage{{booktabs}}\begin{{document}}"
        (tmp_path / "all.tex").write_text("\n\n".join([preamble, *tables, r"\end{document}"]))
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
        process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert process.returncode == 0, process.stdout[-2000:]
        return [line for line in process.stdout.splitlines() if line.startswith("Overfull")]

    return list_overfull_boxes


def read_latex_tables(directory):
    return [file.read_text() for file in sorted(directory.glob("*.tex"))]


def test_the_check_finds_an_overfull_table(compile_latex):
    assert compile_latex([rf"\begin{{tabular}}{{l}}{'wide ' * 30}\end{{tabular}}"])


def test_the_latex_tables_of_a_run_fit_an_article(finished, compile_latex):
    assert compile_latex(read_latex_tables(finished.results / "report/tables")) == []


@pytest.mark.parametrize("font_size", ["10pt", "11pt", "12pt"])
def test_the_widest_latex_tables_fit_an_article(widest_page, compile_latex, font_size):
    assert compile_latex(read_latex_tables(widest_page.parent / "tables"), font_size) == []


def test_any_text_compiles_and_fits(compile_latex):
    tables = []
    texts = st.text() | st.builds(str.__mul__, st.characters(max_codepoint=0x17F), st.integers(1, 20))

    @given(st.lists(texts, min_size=2, max_size=6), st.booleans())
    def collect_table(row, is_bold):
        tables.append(render_latex(Table("t", [], row, [[Cell(text, bold=is_bold) for text in row]])))

    collect_table()
    characters = [[Cell(chr(code) * 20, bold=code % 2 == 0), Cell(1.0)] for code in range(0x180)]
    assert compile_latex([*tables, render_latex(Table("t", [], ["a", "b"], characters))]) == []


def test_a_split_latex_table_keeps_every_figure_and_repeats_its_headers():
    columns = ["system", *(f"m{index}" for index in range(20))]
    rows = [
        [Cell(f"s{row}"), *(Cell(10000 + 100 * row + index, "d") for index in range(20))] for row in range(60)
    ]
    latex = render_latex(Table("t", [], columns, rows))
    assert {latex.count(f" {cell.text} ") for row in rows for cell in row[1:]} == {1}
    assert latex.count(" system ") == latex.count(r"\begin{tabular}") == 2 * latex.count(" s59 ") == 4


def test_exports_escape_text_and_keep_the_significance_marks(tmp_path):
    rows = [
        [Cell("=50% & more_"), Cell(-1.25, "+.1f", low=-2, high=0.5, paper=3, significant=True)],
        [Cell("b", bold=True), Cell(1, significant=False)],
        [Cell("c"), Cell(2)],
    ]
    files = export_table(Table("t", [], ["name", "gain, %"], rows, "p < 0.05"), tmp_path)
    assert files["CSV"].read_text().splitlines()[1] == "'=50% & more_,-1.25,-2,0.5,3,True"
    assert [row["gain, % significant"] for row in read_rows(files["CSV"])] == ["True", "False", ""]
    latex = files["LaTeX"].read_text()
    for expected in [
        r"gain, \%, paper",
        r"=50\% \& more\_",
        r"$-$1.2*\par [$-$2.0,~+0.5]",
        r"\textbf{b}",
        "*: p $<$ 0.05",
    ]:
        assert expected in latex


@pytest.mark.parametrize(
    "overrides",
    [{"name": "second", "novelty": 0.1}, {"preset": "workstation"}, {"preset": "laptop", "limit": 48}],
)
def test_the_rebuild_command_gets_the_same_config_from_the_run_directory_alone(
    overrides, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    config = resolve_config(load_config(overrides))
    save_config(config, Path("results", config.name, "config.yaml"))
    command = shlex.split(
        format_export_command(config.name, is_trial=bool(config.limit), reads_local_files=False)
    )
    settings = read_yaml(Path(command[command.index("--configfile") + 1]))
    settings |= dict(argument.split("=") for argument in command if "=" in argument)
    assert resolve_config(load_config(settings)) == config


def test_the_hashes_and_commands_belong_to_the_downloads_and_work_in_a_copy(
    browser, rerun, tmp_path, argframe, monkeypatch
):
    page = browser.new_page()
    page.goto((rerun.results / "report/index.html").as_uri())
    origin = page.locator("#origin-reframing-fear")
    contents = {}
    for link in origin.locator(".download").all():
        with page.expect_download() as event:
            link.get_by_role("link").click()
        content = contents[event.value.suggested_filename] = event.value.path().read_bytes()
        assert hashlib.sha256(content).hexdigest()[:12] in link.inner_text()
    assert list(contents) == ["reframing-fear.csv", "reframing-fear.tex"]
    verify, rebuild = (shlex.split(origin.locator(name).text_content()) for name in (".verify", ".rebuild"))

    shutil.copytree(rerun.results, tmp_path / "elsewhere/results/paper", symlinks=True)
    monkeypatch.chdir(tmp_path / "elsewhere")
    argframe(*verify[1:])
    Path(verify[-1]).write_text("better figures")
    argframe(*verify[1:], status=1)

    directory = rerun.results / "report/tables"
    for name in contents:
        (directory / name).unlink()
    (rerun.directory / "config.yaml").unlink()
    rerun.run(*rebuild)
    assert {name: (directory / name).read_bytes() for name in contents} == contents
