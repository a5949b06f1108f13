import json
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import sync_playwright
from project import Project, build_tiny_paper_config
from typer.testing import CliRunner

from argframe.apply import model_store
from argframe.cli.app import app
from argframe.config import load_config
from argframe.data.frames import FRAME_NUMBERS, count_terms
from argframe.records import write_record

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
# Tests run in parallel, with one process per core.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption(
        "--everything", action="store_true", help="also test the wheel, and fail where a program is missing"
    )


def pytest_runtest_setup(item):
    for marker, requires_gpu in {"cpu": False, "gpu": True}.items():
        if item.get_closest_marker(marker):
            import torch

            if torch.cuda.is_available() != requires_gpu:
                pytest.skip(f"This test is for a machine {'with' if requires_gpu else 'without'} a GPU.")


@pytest.fixture(scope="session")
def shared_directory(tmp_path_factory, worker_id):
    """A directory that all pytest workers share."""
    base_directory = tmp_path_factory.getbasetemp()
    return base_directory if worker_id == "master" else base_directory.parent


@pytest.fixture(scope="session")
def tiny_models(shared_directory):
    """The directory of a tiny random model for each role under `models` in the config."""
    # Imported here, so that tests without models do not wait for torch.
    from tiny_models import build_tiny_models

    index_file = shared_directory / "tiny-models.json"
    with FileLock(shared_directory / "tiny-models.lock"):
        if not index_file.exists():
            index_file.write_text(
                json.dumps(build_tiny_models(shared_directory / "tiny-models"), default=str)
            )
    return {role: Path(directory) for role, directory in json.loads(index_file.read_text()).items()}


@pytest.fixture(scope="session")
def paper():
    """The settings of the papers."""
    return load_config({"preset": "paper"})


@pytest.fixture(scope="session")
def finished(shared_directory, tiny_models):
    """A project whose workflow has run to the report. Tests only read it."""
    project = Project(shared_directory / "finished")
    with FileLock(shared_directory / "finished.lock"):
        if not project.directory.exists():
            Project.create(project.directory, build_tiny_paper_config(tiny_models))
        if not (project.results / "report/index.html").exists():
            project.build("report")
    return project


@pytest.fixture
def rerun(finished, tmp_path):
    """A copy of `finished` that a test may modify."""
    return finished.copy(tmp_path / "a copy")


@pytest.fixture
def fresh(tmp_path, tiny_models):
    """A project in which nothing has run."""
    return Project.create(tmp_path / "fresh", build_tiny_paper_config(tiny_models))


@pytest.fixture
def argframe():
    def invoke_cli(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout

    return invoke_cli


@pytest.fixture
def unavailable(request):
    """A function that skips a test for a missing prerequisite, or fails it under --everything."""
    return pytest.fail if request.config.getoption("--everything") else pytest.skip


@pytest.fixture
def browser(unavailable):
    executable = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not executable:
        unavailable("This test needs Chromium on the path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture(scope="session")
def tiny_frame_classifier(tiny_models, tmp_path_factory):
    """A random classifier whose labels are the generic frames."""
    from transformers import AutoModelForSequenceClassification

    from argframe.models.loading import load_training_model

    directory = shutil.copytree(tiny_models["frame_classifier"], tmp_path_factory.mktemp("frames") / "model")
    labels = dict(enumerate(FRAME_NUMBERS))
    load_training_model(
        AutoModelForSequenceClassification, tiny_models["frame_classifier"], 1, id2label=labels
    ).save_pretrained(directory)
    return directory


@pytest.fixture
def shipped_models(tiny_models, tiny_frame_classifier, monkeypatch, tmp_path, tmp_path_factory):
    """Tiny stand-ins for the hub models and adapters that the commands use without a run."""
    roles = {reference: role for role, reference in load_config({"preset": "workstation"}).models}
    monkeypatch.setattr(model_store, "locate_model", lambda reference: tiny_models[roles[reference]])
    adapted = tiny_models | {"frame_classifier": tiny_frame_classifier}
    terms = tmp_path_factory.mktemp("shipped") / "frame_terms.json"
    write_record(terms, count_terms([(1, [30])], once_per_text=False))
    monkeypatch.setattr(model_store, "FRAME_TERMS", terms)
    monkeypatch.setattr(model_store, "assemble_adapted_model", lambda name, _: adapted[name])
    monkeypatch.chdir(tmp_path)
