"""The plug-in in examples/. tests/browser/test_installs.py builds it, installs it and uses it with every command."""

import ast
import json
import os
import subprocess
import sys
from importlib import import_module

import pytest

from tests.pyproject import PROJECT
from widgets.app import working_folder

PACKAGE = PROJECT / "examples/orchard/orchard"
PUBLIC = ("games", "widgets", "widgets.boards")
CHECKS = """
import json, sys
from pathlib import Path
import games
from games import bots
from widgets.app import manifest, working_folder

for players in (2, 4):
    assert games.check_contract("orchard", players=players).over
assert [exercise.solution for exercise in games.exercises("orchard")] == [["pick 3"], ["pick 4"]]
game = games.new("orchard", position={"trees": [3, 3, 1, 3, 1]})
game.play(bots.new("greedy").choose(game))
assert (game.view(0)["trees"], game.scores()) == ([3, 3, 2, 0, 2], [3, 0])

copy = Path(sys.argv[1])
working_folder.update(copy)
code = manifest.code_of(json.loads((copy / "notebooks/orchard/play.ipynb").read_bytes()))
assert manifest.may_run_by_itself(code, copy / "notebooks/orchard")
assert not manifest.may_run_by_itself([*code, "print(1)"], copy / "notebooks/orchard")
"""


def unexported(code):
    """What the code takes from Tabletop Lab, other than the names in the `__all__` of a public module."""
    used = set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.ImportFrom(module=module, names=names):
                used |= {(module, alias.name) for alias in names}
            case ast.Import(names=names):
                used |= {alias.name.rpartition(".")[::2] for alias in names if "." in alias.name}
            case ast.Attribute(value=ast.Name(id=module), attr=name):
                used.add((module, name))
    ours = {(module, name) for module, name in used if module.partition(".")[0] in PUBLIC}
    return {f"{module}.{name}" for module, name in ours if module not in PUBLIC or name not in exported(module)}


def exported(module):
    return import_module(module).__all__


def test_it_uses_only_exported_names():
    codes = [file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py")]
    for notebook in PACKAGE.rglob("*.ipynb"):
        cells = json.loads(notebook.read_bytes())["cells"]
        codes += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert len(codes) > 4
    assert set().union(*map(unexported, codes)) == set()


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("from games.core.rules import Rules", "games.core.rules.Rules"),
        ("import games\ngames.registry.specs()", "games.registry"),
        ("import widgets.markup", "widgets.markup"),
    ],
)
def test_a_name_that_is_not_exported_is_found(code, name):
    assert unexported(code) == {name}


@pytest.mark.medium
def test_it_plays_by_its_rules_and_its_notebooks_are_copied_and_may_run(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(PROJECT), "TABLETOP_LAB_LOAD": str(PACKAGE / "__init__.py")}
    done = subprocess.run([sys.executable, "-c", CHECKS, tmp_path], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    # This process has not loaded it.
    assert working_folder.update(tmp_path).endswith("and are up to date.")
    assert (tmp_path / "notebooks/orchard/play.ipynb").is_file()
