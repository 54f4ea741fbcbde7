"""The released notebooks and the released docs' examples run unchanged. What they print may differ.

A notebook or a page whose code is still the same today is left out here, because its own test runs it.
"""

import json
import shlex

import nbformat
import pandas
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

import games
from games import bots
from games.core.notebooks import NOTEBOOKS, notebooks_in
from tests.released import RELEASED
from tests.test_docs import PAGES, blocks
from widgets.app.command import main
from widgets.app.jupyter.kernel import ENCRYPTION, ThisPython
from widgets.app.manifest import code_of

pytestmark = pytest.mark.slow

BROWSER_EXAMPLE = "running.md"  # tests/browser/test_fixtures.py runs it


def changed_notebooks():
    today = [code_of(json.loads(path.read_bytes())) for path in notebooks_in(NOTEBOOKS)]
    return [name for name, cells in RELEASED["notebooks"].items() if cells not in today]


def changed_pages():
    today = [blocks(page, "python") for page in PAGES]
    return [page for page, code in RELEASED["python"].items() if code not in today and page != BROWSER_EXAMPLE]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETOP_LAB_HOME", str(tmp_path / "home"))


def run(cells):
    """Run the cells in a new kernel, and fail on any error."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in cells])
    kernel = AsyncKernelManager(kernel_spec_manager=ThisPython(), transport_encryption=ENCRYPTION)
    NotebookClient(notebook, km=kernel, timeout=600, store_widget_state=False).execute(cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    # An error in a widget's callback or in its display is shown, but does not stop the cell.
    assert [output.evalue for output in outputs if output.output_type == "error"] == []


@pytest.mark.parametrize("name", changed_notebooks())
def test_a_released_notebook(name):
    run(RELEASED["notebooks"][name])


@pytest.mark.parametrize("page", changed_pages())
def test_a_released_page(page, tmp_path):
    (tmp_path / "my-ships.toml").write_text(RELEASED["toml"]["ships.md"][0], encoding="utf-8")
    run(RELEASED["python"][page])


def test_the_released_files(tmp_path):
    def written(page, number=0):
        path = tmp_path / f"{page}-{number}.toml"
        path.write_text(RELEASED["toml"][page][number], encoding="utf-8")
        return path

    assert games.exercise(written("teaching.md")).solution == ["go market1", "sell gold 3"]
    assert games.prediction(written("teaching.md", 1)).answer == 150
    assert len(games.tour(written("teaching.md", 1)).stops) == 2
    assert games.new("navegador", house_rules=written("files.md")).edition["buildings.church.prices"][0] == 200
    assert bots.play_out(games.new("resource_hog", 2, seed=1, edition=written("resource_hog.md"))).over


@pytest.mark.parametrize("command", RELEASED["commands"], ids=lambda command: command.split()[-1])
def test_a_released_command_cut_short_to_the_end_of_one_game(command, tmp_path):
    (tmp_path / "late.json").write_text(json.dumps({"phase": 3, "final_turns": 1}))
    _, *arguments = shlex.split(command)
    assert main([*arguments, "--games", "1", "--workers", "1", "--position", "late.json"]) == 0
    assert pandas.read_csv(arguments[-1])["game"].nunique() == 1


def test_a_failed_check_and_an_error_that_is_only_shown_both_count():
    with pytest.raises(CellExecutionError, match="wrong figure"):
        run(["assert 1 + 1 == 3, 'wrong figure'"])
    with pytest.raises(AssertionError, match="division by zero"):
        run(["import ipywidgets\nbutton = ipywidgets.Button()\nbutton.on_click(lambda _: 1 / 0)\nbutton.click()"])
