import json
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from games import GameError
from games.core.notebooks import notebooks_in
from tests.browser.jupyter import write_notebook
from widgets.app import manifest
from widgets.app.jupyter import command
from widgets.app.working_folder import RECORD, update

FIRST = "notebooks/start-here.ipynb"
OLD = "notebooks/ships/old.ipynb"


@pytest.fixture
def shipped(tmp_path):
    folder = tmp_path / "shipped"
    write_notebook(folder / FIRST, "one\ntwo")
    write_notebook(folder / OLD, "old")
    (folder / "docs").mkdir()
    (folder / "docs/board.png").write_bytes(b"\x89PNG\r\n")
    return folder


@pytest.fixture
def copy(tmp_path, shipped):
    folder = tmp_path / "Inês's copy"
    assert update(folder, shipped) == f"Copied the notebooks and the docs to {folder}. They are yours to change."
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook, notebook["cells"][0])
    path.write_text(json.dumps(notebook, indent=1))


def run_and_save(notebook, cell):
    cell.update(source=["one\n", "two"], execution_count=4, outputs=[{"output_type": "stream", "text": "hello"}])
    cell["metadata"].update(scrolled=True, tags=[], editable=True, slideshow={"slide_type": ""})
    notebook["cells"].append({"cell_type": "code", "source": [], "metadata": {}})
    notebook["metadata"]["language_info"] = {"name": "python", "version": "3.99"}


def test_a_notebook_that_was_only_run_is_updated_and_its_outputs_are_set_aside(shipped, copy):
    assert contents(copy) == contents(shipped)
    edit(copy / FIRST, run_and_save)
    assert update(copy, shipped) == f"Your notebooks are in {copy}, and are up to date."
    assert "hello" in (copy / FIRST).read_text()
    write_notebook(shipped / FIRST, "three")
    with_outputs = (copy / FIRST).read_bytes()
    told = f"Updated 1 file:\n    {FIRST}\n  The old notebooks, with their outputs, are in {copy / 'replaced/1'}"
    assert update(copy, shipped).endswith(told)
    assert contents(copy) == contents(shipped) | {f"replaced/1/{FIRST}": with_outputs}


def test_no_upgrade_replaces_what_an_earlier_one_set_aside(shipped, copy):
    first = contents(copy)
    write_notebook(shipped / FIRST, "three")
    (shipped / "docs/board.png").write_bytes(b"new")
    update(copy, shipped)
    second = contents(copy)
    write_notebook(shipped / FIRST, "four")
    (shipped / OLD).unlink()
    update(copy, shipped)
    aside = {f"replaced/1/{FIRST}": first[FIRST], f"replaced/2/{FIRST}": second[FIRST], f"replaced/2/{OLD}": first[OLD]}
    assert contents(copy) == contents(shipped) | aside


def test_a_notebook_that_cannot_be_set_aside_stays(shipped, copy):
    (copy / "replaced").write_text("a file of mine")
    before = contents(copy)
    write_notebook(shipped / FIRST, "three")
    with pytest.raises(GameError, match="Can't make the folder"):
        update(copy, shipped)
    assert contents(copy) == before


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes special rights there")
def test_work_in_a_folder_that_was_moved_and_linked_is_kept(shipped, copy, tmp_path):
    write_notebook(copy / OLD, "mine")
    (copy / "notebooks/ships").rename(tmp_path / "synced")
    (copy / "notebooks/ships").symlink_to(tmp_path / "synced")
    told = update(copy, shipped)
    assert "mine" in (tmp_path / "synced/old.ipynb").read_text()
    assert told.endswith(f"Kept 1 file that you changed:\n    {OLD}")


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook, cell: cell.update(source="one\ntwo "),
        lambda notebook, cell: cell.update(cell_type="markdown"),
        lambda notebook, cell: cell["metadata"].update(tags=["for Monday"]),
        lambda notebook, cell: notebook["cells"].append({"cell_type": "markdown", "source": "My note"}),
        lambda notebook, cell: notebook["metadata"].update(title="Mine"),
        lambda notebook, cell: notebook["cells"].clear(),
        lambda notebook, cell: notebook.update(cells="damaged"),
    ],
)
def test_a_changed_notebook_is_kept_through_every_new_version(shipped, copy, change):
    edit(copy / FIRST, change)
    mine = (copy / FIRST).read_bytes()
    assert update(copy, shipped).endswith(f"Kept 1 file that you changed:\n    {FIRST}")
    for version in ("three", "three", "four"):
        write_notebook(shipped / FIRST, version)
        assert "rename yours and start again" in update(copy, shipped)
    (copy / FIRST).rename(copy / "notebooks/mine.ipynb")
    assert update(copy, shipped).endswith(f"Added 1 file:\n    {FIRST}")
    assert contents(copy) == contents(shipped) | {"notebooks/mine.ipynb": mine}


@pytest.mark.parametrize("changed", [False, True])
def test_a_notebook_that_no_longer_ships_goes_unless_it_was_changed(shipped, copy, changed):
    (shipped / OLD).unlink()
    if changed:
        write_notebook(copy / OLD, "mine")
    assert ("Removed 1 file" not in update(copy, shipped)) == changed
    assert (copy / OLD).exists() == changed


def test_a_new_notebook_does_not_replace_the_users_own_of_that_name(shipped, copy):
    write_notebook(copy / "notebooks/new.ipynb", "mine")
    write_notebook(shipped / "notebooks/new.ipynb", "ours")
    for _ in range(2):
        assert "Kept 1 file" in update(copy, shipped)
    assert "mine" in (copy / "notebooks/new.ipynb").read_text()


@pytest.mark.parametrize("record", ["", "[]", '{"format": 1, "files": 3}'])
def test_a_damaged_record_loses_nothing(shipped, copy, record):
    write_notebook(copy / FIRST, "mine")
    before = contents(copy)
    (copy / RECORD).write_text(record)
    assert "Kept 1 file" in update(copy, shipped)
    assert contents(copy) == before


def test_a_record_of_format_1_is_read_and_a_newer_one_refused(shipped, copy):
    write_notebook(shipped / FIRST, "three")
    (copy / RECORD).write_text('{"format": 2}')
    with pytest.raises(GameError, match="made by a newer Tabletop Lab"):
        update(copy, shipped)
    shutil.copy(Path(__file__).parents[2] / "samples/copy-format-1.json", copy / RECORD)
    assert "Updated 1 file" in update(copy, shipped)


@pytest.mark.parametrize(
    ("place", "message"),
    [("", "holds the originals"), ("notebooks/copy", "holds the originals"), ("../a file", "Can't make the folder")],
)
def test_a_place_that_will_not_do_is_named(shipped, place, message):
    (shipped.parent / "a file").touch()
    with pytest.raises(GameError, match=message):
        update((shipped / place).resolve(), shipped)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The usual working folder, made by a command that takes itself for an installed one."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(command, "IS_INSTALLED", True)
    folder = tmp_path.resolve() / "tabletop-lab-notebooks"
    assert command.prepare(None, None) == (folder, folder / FIRST)
    return folder


def test_whatever_is_opened_in_a_working_folder_is_served_with_the_rest_of_it(installed):
    play = installed / "notebooks/ships/play.ipynb"
    (installed / FIRST).unlink()
    assert command.prepare(play, None) == (installed, play)
    assert command.prepare(installed / "notebooks", None) == (installed, installed / FIRST)


def test_copies_run_by_themselves_even_beside_the_users_modules(installed):
    (installed / "notebooks/my_bot.py").touch()
    code = manifest.code_of(json.loads((installed / FIRST).read_bytes()))
    assert manifest.may_run_by_itself(code, installed / "notebooks")


def test_no_link_in_a_working_folder_is_dead(installed):
    pages = {path: path.read_text(encoding="utf-8") for path in installed.glob("docs/**/*.md")}
    for path in notebooks_in(installed):
        cells = json.loads(path.read_bytes())["cells"]
        pages[path] = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    links = [path.parent / unquote(to) for path in pages for to in re.findall(r"\]\(([^)#:]+)[#)]", pages[path])]
    links += [installed / to for text in pages.values() for to in re.findall(r"`(docs/[\w/-]+\.md)`", text)]
    assert len(links) > 50
    assert not {str(link.relative_to(installed)) for link in links if not link.exists()}
