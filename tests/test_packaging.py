"""What is imported is declared, and what is declared is imported. test_installs.py tries the bounds themselves."""

import ast
import json
import sys
from functools import cache
from importlib.metadata import packages_distributions

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.pyproject import PROJECT, SETTINGS, requirements

OURS = {"games", "widgets", "tests", "tools", "benchmarks", "start"}
PROVIDERS = packages_distributions()
EXTRAS_FOR = {
    "games/pettingzoo": ["pettingzoo"],
    "games": [],
    "widgets": [],
    "notebooks": [],
    "tools": ["coastlines"],
    "benchmarks": ["test"],
    "tests": ["test"],
}
"""A file belongs to the first of these folders that holds it."""


def code_in(file):
    if file.suffix == ".py":
        return [file.read_bytes()]
    return ["".join(cell["source"]) for cell in json.loads(file.read_bytes())["cells"] if cell["cell_type"] == "code"]


def modules_in(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@cache
def packages_imported_by(file):
    modules = {module for code in code_in(file) for module in modules_in(code)} - OURS - sys.stdlib_module_names
    return {canonicalize_name(PROVIDERS.get(module, [module])[0]) for module in modules}


def files_in(folder):
    files = [file for pattern in ("*.py", "*.ipynb") for file in folder.rglob(pattern)]
    return [file for file in files if ".ipynb_checkpoints" not in file.parts]


def undeclared(project):
    """Each file that imports a package which its users need not have, with that package."""
    found, seen = set(), set()
    for folder, extras in EXTRAS_FOR.items():
        declared = {requirement.name for requirement in requirements(*extras)}
        for file in set(files_in(project / folder)) - seen:
            seen.add(file)
            found |= {(file.name, package) for package in packages_imported_by(file) - declared}
    return found


@pytest.mark.medium
def test_every_imported_package_is_declared():
    assert undeclared(PROJECT) == set()


@pytest.mark.parametrize(
    ("name", "text", "package"),
    [
        ("widgets/a.py", "import json, zmq, jinja2.ext", "jinja2"),
        ("games/a.py", "def late():\n    from gymnasium.spaces import Box", "gymnasium"),
        ("notebooks/a.ipynb", '{"cells": [{"cell_type": "code", "source": ["import yaml"]}]}', "pyyaml"),
    ],
)
def test_a_package_that_only_happens_to_be_installed_is_found(tmp_path, name, text, package):
    file = tmp_path / name
    file.parent.mkdir()
    file.write_text(text)
    assert undeclared(tmp_path) == {(file.name, package)}


@pytest.mark.medium
def test_every_dependency_is_imported():
    files = [*files_in(PROJECT / "games"), *files_in(PROJECT / "widgets")]
    imported = set().union(*map(packages_imported_by, files))
    assert {requirement.name for requirement in requirements()} - imported == set()


def test_the_tests_get_the_extras_that_users_may():
    assert set(requirements("dask", "pettingzoo")) <= set(requirements("test"))


def test_environment_yml_asks_for_what_pyproject_toml_does():
    *from_conda, from_pip = yaml.safe_load((PROJECT / "environment.yml").read_bytes())["dependencies"]
    asked = {Requirement(text.replace("_", "-")) for text in from_conda}
    assert asked == {*requirements(), Requirement(f"python{SETTINGS['requires-python']}"), Requirement("pip")}
    assert from_pip == {"pip": ["."]}
