"""From the installed wheel, run the commands of the tutorial and the README on tiny models."""

import csv
import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from openpyxl import Workbook
from project import build_tiny_paper_config

from argframe.locations import ROOT, locate_resource


def read_code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


@pytest.fixture
def shell(request, tmp_path):
    if not request.config.getoption("--everything"):
        pytest.skip("The wheel test repeats a whole run; PYTEST_OPTIONS=--everything includes it.")
    prefix, directory = tmp_path / "env", tmp_path / "my study's directory"
    directory.mkdir()
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-twheel", f"-d{tmp_path}"], cwd=ROOT, check=True
    )
    venv.create(prefix, with_pip=True, symlinks=True)
    subprocess.run([prefix / "bin/pip", "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    # Reuse the installed dependencies. A .pth entry does not expose the checkout's editable install.
    [packages] = prefix.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def run_command(command):
        environment = os.environ | {"PATH": f"{prefix / 'bin'}:{os.environ['PATH']}", "PYTHONPATH": ""}
        process = subprocess.run(
            ["bash", "-ec", command], cwd=directory, env=environment, capture_output=True, text=True
        )
        assert process.returncode == 0, process.stderr[-6000:]
        return process.stdout

    run_command.directory = directory
    assert Path(run_command("python -c 'import argframe; print(argframe.__file__)'")).is_relative_to(prefix)
    return run_command


def write_user_files(directory):
    workbook = Workbook()
    workbook.active.append(["Topic", "Premise", "Conclusion"])
    with locate_resource("demo/arguments/arguments.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            workbook.active.append([row["topic"], row["premise"], row["conclusion"]])
    workbook.save(directory / "debates.xlsx")
    (directory / "speech.txt").write_text(
        "The plan is a [[disaster]].\n\nIt spreads fear. The death tax stays.\n"
    )


def test_each_imported_library_is_a_declared_dependency():
    """The wheel test reuses the installed libraries, so it cannot detect an undeclared one."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    sources = [*ROOT.glob("src/**/*.py"), *ROOT.glob("workflow/scripts/*.py")]
    statement = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)\S* import )", re.M)
    imported = {"".join(groups) for file in sources for groups in statement.findall(file.read_text())}
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"argframe"}
    required = {providers[name][0].lower().replace("_", "-") for name in libraries}
    assert "torch" in required
    assert required - declared == set()


def test_the_commands_of_the_tutorial_and_the_readme_succeed(shell, tiny_models):
    write_user_files(shell.directory)
    start, build, *usage_commands = read_code_blocks("docs/tutorial.md", "sh")[1:]
    shell(start)
    assert (shell.directory / "slurm/config.yaml").is_file()
    [tutorial_config] = map(yaml.safe_load, read_code_blocks("docs/tutorial.md", "yaml"))
    tiny_config = build_tiny_paper_config(tiny_models)
    (shell.directory / "config.yaml").write_text(
        yaml.safe_dump(tiny_config | tutorial_config | {"variants": tiny_config["variants"][1:]})
    )
    shell(build)
    page = (shell.directory / "results/debates/report/index.html").read_text(encoding="utf-8")
    assert "Most arguments have no frame" in page
    assert "Own, 2 texts" in page

    readme_commands = re.findall(
        r"^\$ ((?:.*\\\n)*.*)", "".join(read_code_blocks("README.md", "console")), re.M
    )
    programs = [
        f"python - <<'END'\n{program}END" for program in read_code_blocks("docs/applying.md", "python")
    ]
    assert len(readme_commands) >= 2
    for command in [*usage_commands, *readme_commands, *programs]:
        shell(command.replace("results/laptop", "results/debates"))
    assert (shell.directory / "calmer.txt").read_text().count("\n") == 3
