import shutil

import pytest


@pytest.fixture
def run(finished, tmp_path):
    """A copy of the run directory, with the base models' symlinks replaced by their files."""
    return shutil.copytree(finished.results, tmp_path / "elsewhere")
