"""The notebooks are tests only if nbval fails when something is wrong."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from games.core.notebooks import NOTEBOOKS

PROJECT = NOTEBOOKS.parent


def nbval(notebook):
    """Its kernel imports from the notebook's folder first, and then from this project."""
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-qx", "--color=no", notebook.name]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(notebook.parent), str(PROJECT)])}
    return subprocess.run(command, cwd=notebook.parent, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_changing_a_price_in_the_edition_fails_a_notebook(tmp_path):
    shutil.copytree(PROJECT / "games", tmp_path / "games", ignore=shutil.ignore_patterns("__pycache__"))
    edition = tmp_path / "games" / "navegador" / "edition.toml"
    edition.write_text(
        edition.read_text(encoding="utf-8").replace("[150, 200, 250,", "[160, 200, 250,"), encoding="utf-8"
    )
    result = nbval(shutil.copy(NOTEBOOKS / "start-here.ipynb", tmp_path / "start-here.ipynb"))
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.medium
def test_an_error_inside_a_widget_callback_fails_a_notebook(tmp_path):
    source = """
import games
from widgets import Table
table = Table(games.new("navegador", 2, seed=1), panes=["board", "choices"])
table.game.watch(lambda game: 1 / 0)
table._handle_custom_msg({"do": "move", "value": "go ships", "stamp": table.stamp}, [])
"""
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "source": source, "outputs": [], "execution_count": 1}
    notebook = tmp_path / "callback.ipynb"
    notebook.write_text(json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}))
    result = nbval(notebook)
    assert result.returncode == 1
    assert "ZeroDivisionError" in result.stdout
