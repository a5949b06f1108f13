import ast
from collections import defaultdict

from argframe.locations import PACKAGE

# From the bottom up. The top-level helper modules are below all layers.
LAYERS = [
    {"data", "models"},
    {"evaluation", "provenance", "systems"},
    {"prompting"},
    {"conclusions", "reframing"},
    {"study"},
    {"workflow"},
    {"report"},
    {"apply"},
    {"cli"},
]


def get_layer(name):
    """`config` is in the workflow layer: it imports that package's settings, and the jobs import it."""
    return "workflow" if name == "config" else name


def collect_imported_layers():
    """For each package or top-level module, the others that it imports."""
    imported = defaultdict(set)
    for file in PACKAGE.rglob("*.py"):
        importer = get_layer(file.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("argframe."):
                imported[importer] |= {get_layer(node.module.split(".")[1])} - {importer}
    return imported


def test_a_package_imports_only_from_lower_layers():
    rank = {name: index for index, names in enumerate(LAYERS, start=1) for name in names}
    upward_imports = [
        (importer, dependency)
        for importer, imported in collect_imported_layers().items()
        for dependency in imported
        if dependency in rank and rank[dependency] >= rank.get(importer, 0)
    ]

    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} <= rank.keys()
    assert upward_imports == []
