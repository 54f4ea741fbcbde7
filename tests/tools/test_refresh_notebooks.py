import json

import pytest

from tests.browser.jupyter import write_notebook
from tools.refresh_notebooks import main, name_cells
from widgets.app.manifest import digest

CODE = ["import ipywidgets\nipywidgets.IntSlider(3)", "print(1, flush=True)\nprint(2)"]


def refresh_all(folder, *paths):
    return main(paths, ours=folder, manifest=folder / "manifest.json")


@pytest.mark.medium
def test_outputs_are_stored_without_widgets_and_a_second_run_changes_nothing(tmp_path):
    path = tmp_path / "lab" / "slider.ipynb"
    write_notebook(path, *CODE)
    assert refresh_all(tmp_path) == 0
    stored = path.read_bytes()
    slider, printed = json.loads(stored)["cells"]
    assert slider["outputs"][0]["data"] == {"text/plain": ["IntSlider(value=3)"]}
    assert [output["text"] for output in printed["outputs"]] == [["1\n", "2\n"]]
    assert (printed["id"], printed["execution_count"], printed["metadata"]) == ("c1", 2, {})
    assert json.loads((tmp_path / "manifest.json").read_bytes()) == {"lab/slider.ipynb": digest(CODE)}

    assert refresh_all(tmp_path, str(path)) == 0
    assert path.read_bytes() == stored


@pytest.mark.medium
def test_a_failing_notebook_is_reported_and_left_as_it_was(tmp_path, capsys):
    path = tmp_path / "broken.ipynb"
    write_notebook(path, "1 / 0")
    before = path.read_bytes()
    assert refresh_all(tmp_path) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_a_wrong_path_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        refresh_all(tmp_path, "nowhere.ipynb")
    assert "'nowhere.ipynb' is not a notebook" in capsys.readouterr().err


def test_missing_and_repeated_cell_ids_are_filled_the_same_way_each_time():
    def ids():
        cells = [{"source": "a", "id": "kept"}, {"source": "a", "id": "kept"}, {"source": "a"}]
        name_cells({"nbformat_minor": 4, "cells": cells})
        return [cell["id"] for cell in cells]

    assert ids() == ids()
    assert ids()[0] == "kept"
    assert len(set(ids())) == 3
