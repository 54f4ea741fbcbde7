"""The layers that docs/architecture.md describes, read from the imports. Those inside functions count too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import games

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("games", "widgets")
    for file in (ROOT / package).rglob("*.py")
}
BASE = ["games.errors", "games.wording", "games.inputs"]
MAY_IMPORT = {
    "games.core": [],
    "games.bots": ["games.core"],
    "games.lab": ["games.core", "games.teaching", "games.bots"],
    **{f"games.{name}": ["games.core"] for name in games.names()},
    "games.minigames": ["games.core", *(f"games.{name}" for name in games.names())],
}


def imported_by(module):
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (whole if (whole := f"{node.module}.{it.name}") in FILES else node.module for it in node.names)


IMPORTS = {module: {other for other in imported_by(module) if other in FILES} for module in FILES}


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def test_no_imports_run_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(FILES)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_what_is_below_it(package):
    imports = {(module, other) for module in FILES if within(module, package) for other in IMPORTS[module]}
    assert imports
    assert {pair for pair in imports if not within(pair[1], package, *BASE, *MAY_IMPORT[package])} == set()


def test_the_rules_import_no_widget_and_the_table_imports_no_game():
    shared = (
        "widgets.surface",
        "widgets.table",
        "widgets.charts",
        "widgets.exercises",
        "widgets.reference",
        "widgets.lab",
    )
    particular = [f"{home}.{name}" for home in ("games", "widgets.boards") for name in games.names()]
    for module, others in IMPORTS.items():
        barred = ["widgets"] if within(module, "games") else particular if within(module, *shared) else []
        assert not [other for other in others if within(other, *barred)], module
