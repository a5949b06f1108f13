"""The paths of the workflow's bundled files."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# In a wheel, the workflow is inside the package; in a checkout, it is next to `src`.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
SCRIPTS = ROOT / "workflow" / "scripts"


def locate_resource(name: str) -> Path:
    """The path of a bundled file. If `name` is a literal, the file is part of the caller's code digest."""
    return ROOT / "resources" / name
