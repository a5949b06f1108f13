"""A digest of the code that a script can run, which ignores comments, docstrings and formatting."""

import ast
import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from argframe.io import write_atomically
from argframe.locations import PACKAGE, ROOT, SCRIPTS, locate_resource
from argframe.provenance.hashes import hash_file, hash_files


@dataclass(frozen=True)
class _Module:
    digest: str
    imports: frozenset[str]
    resources: frozenset[str]
    libraries: frozenset[str]


def digest_code_files(script: str, pipeline_module: str | None = None) -> dict[str, str]:
    """Digests of the script, of the modules that it imports, directly or not, and of their resources.

    `pipeline_module` counts as an import of the script, which gets its pipeline at run time.
    """
    digests = {}
    for name, module in _collect_modules(script, pipeline_module).items():
        digests[name] = module.digest
        digests |= {
            f"resources/{file}": _compute_digest(hash_files(locate_resource(file)))
            for file in module.resources
        }
    return dict(sorted(digests.items()))


@cache
def compute_code_digest(script: str, pipeline_module: str | None = None) -> str:
    return _compute_digest(digest_code_files(script, pipeline_module))


def list_library_imports(script: str, pipeline_module: str | None = None) -> list[str]:
    """The dotted names that the script and its modules import from outside this package."""
    return sorted(
        {name for module in _collect_modules(script, pipeline_module).values() for name in module.libraries}
    )


def _collect_modules(script: str, pipeline_module: str | None) -> dict[str, _Module]:
    modules: dict[str, _Module] = {}
    pending = [("scripts", SCRIPTS, f"{script}.py")]
    pending += [("argframe", PACKAGE, file) for file in _list_imported_files(pipeline_module or "")]
    while pending:
        label, directory, file = pending.pop()
        if (name := f"{label}/{file}") not in modules:
            modules[name] = _parse_module(directory / file)
            pending += [("argframe", PACKAGE, imported_file) for imported_file in modules[name].imports]
    return modules


@cache
def _parse_module(path: Path) -> _Module:
    tree = ast.parse(path.read_bytes(), filename=path)
    names, resources = set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                names |= {alias.name for alias in node.names}
            case ast.ImportFrom():
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
            case ast.Call(func=ast.Name(id="locate_resource"), args=[ast.Constant(value=str(file))]):
                resources.add(file)
            case ast.Module() | ast.ClassDef() | ast.FunctionDef():
                node.body = [statement for statement in node.body if not _is_docstring(statement)]
    imports = frozenset(file for name in names for file in _list_imported_files(name))
    libraries = frozenset(name for name in names if name.partition(".")[0] != PACKAGE.name)
    # ast.dump differs between Python versions; the unparsed text does not.
    return _Module(_compute_digest(ast.unparse(tree)), imports, frozenset(resources), libraries)


@cache
def _list_imported_files(dotted_name: str) -> list[str]:
    """Return the files, relative to this package, that importing `dotted_name` executes."""
    package, *parts = dotted_name.split(".")
    if package != PACKAGE.name:
        return []
    stems = ["/".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
    candidates = ["__init__.py", *(f"{stem}{suffix}" for stem in stems for suffix in (".py", "/__init__.py"))]
    return [file for file in candidates if (PACKAGE / file).is_file()]


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _compute_digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


class DigestCache:
    """Caches the digests on disk between runs, because parsing the code takes almost a second."""

    def __init__(self, directory: Path) -> None:
        hashes = [
            {file.relative_to(PACKAGE).as_posix(): hash_file(file) for file in PACKAGE.rglob("[!.]*.py")},
            {script.name: hash_file(script) for script in SCRIPTS.glob("[!.]*.py")},
            hash_files(ROOT / "resources"),
        ]
        self._directory = directory / hashlib.sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()

    def get_digest(self, script: str, pipeline_module: str | None = None) -> str:
        file = self._directory / f"{script}-{pipeline_module}"
        if not file.exists():
            self._directory.mkdir(parents=True, exist_ok=True)
            # Jobs on a cluster start concurrently, and must never read a partial file.
            with write_atomically(file) as temporary_file:
                temporary_file.write_text(compute_code_digest(script, pipeline_module))
        return file.read_text()
