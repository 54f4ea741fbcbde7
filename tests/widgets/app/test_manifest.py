import json

import pytest

from games.core.notebooks import NOTEBOOKS, notebooks_in
from tests.browser.jupyter import write_notebook
from widgets.app import manifest
from widgets.app.jupyter.stripping import strip_volatile, strip_widgets
from widgets.app.manifest import MANIFEST, manifest_of, may_run_by_itself, write_manifest

REFRESH = "Run: python tools/refresh_notebooks.py"
CODE = ["import games", "games.names()"]


def test_the_manifest_matches_the_committed_notebooks():
    assert json.loads(MANIFEST.read_bytes()) == manifest_of(NOTEBOOKS), REFRESH


def test_committed_notebooks_hold_no_widget_view_and_nothing_volatile():
    def is_stripped(path):
        notebook = json.loads(path.read_bytes())
        strip_widgets(notebook)
        strip_volatile(notebook)
        return notebook == json.loads(path.read_bytes())

    assert [path.name for path in notebooks_in(NOTEBOOKS) if not is_stripped(path)] == [], REFRESH


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_notebook(tmp_path / "ours.ipynb", *CODE)
    write_notebook(tmp_path / ".ipynb_checkpoints" / "ours-checkpoint.ipynb", "old")
    write_manifest(tmp_path, tmp_path / "manifest.json")
    monkeypatch.setenv("TABLETOP_LAB_MANIFEST", str(tmp_path / "manifest.json"))
    return tmp_path.resolve()


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        (CODE, True),
        ([*CODE, ""], True),
        ([*CODE, "more()"], False),
        (CODE[:1], False),
        (CODE[::-1], False),
        (["".join(CODE)], False),
        (["old"], False),
    ],
)
def test_only_the_same_code_runs_by_itself(folder, code, runs):
    assert may_run_by_itself(code, folder) == runs


@pytest.mark.parametrize("module", ["games.py", "games.pyc", "games/__init__.py"])
def test_a_module_beside_the_notebook_stops_it_except_in_our_own_folder(folder, monkeypatch, module):
    (folder / module).parent.mkdir(exist_ok=True)
    (folder / module).touch()
    assert not may_run_by_itself(CODE, folder)
    monkeypatch.setattr(manifest, "NOTEBOOKS", folder)
    assert may_run_by_itself(CODE, folder)
