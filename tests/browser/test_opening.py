"""How notebooks open, tried on small notebooks with a counter in place of a board."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE, serving, write_notebook
from tools.refresh_notebooks import refresh
from widgets.app.jupyter.stripping import WIDGET_VIEW

SET_UP = '''\
import base64, anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "counter";
        button.style = "width: 100%; height: 610px";
        const show = () => { button.textContent = model.get("clicks"); };
        button.onclick = () => model.send({});
        model.on("change:clicks", show);
        show();
    } }"""
    clicks = traitlets.Int().tag(sync=True)

    def __init__(self):
        super().__init__()
        self.on_msg(lambda *_: setattr(self, "clicks", self.clicks + 1))

    def __repr__(self):
        return "Counter()"

    def _repr_mimebundle_(self, **options):
        data, metadata = super()._repr_mimebundle_(**options)
        svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><circle r="99"/></svg>'
        picture = f'<img alt="picture" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'
        return data | {"text/html": picture}, metadata

with open("runs.txt", "a") as runs:
    runs.write("x")
'''

WAIT_WHILE_HELD = """\
import os, time
while os.path.exists("hold"):
    time.sleep(0.05)
"""


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_text(json.dumps(notebook))


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    first, second = folder / "start-here.ipynb", folder / "sea routes" / "next.ipynb"

    def introduce(notebook):
        notebook["cells"][0]["metadata"] = {"jupyter": {"source_hidden": True}}
        text = "# Shall we count?\n\nThen [go on](sea%20routes/next.ipynb)."
        notebook["cells"].insert(0, {"cell_type": "markdown", "metadata": {}, "source": text})

    write_notebook(first, SET_UP, "Counter()", WAIT_WHILE_HELD, "print('Another:')\ndisplay(Counter())")
    edit(first, introduce)
    write_notebook(second, SET_UP, "Counter()")
    for path in first, second:
        refresh(path)
        path.with_name("runs.txt").unlink()
    return folder


@pytest.fixture(scope="module")
def server(notebooks):
    """These tests need a server of their own, which counts the small notebooks as ours."""
    with serving(notebooks, adopt=True) as server:
        yield server


def counters(lab):
    return lab.notebook.locator(".counter")


def pictures(lab):
    return lab.notebook.get_by_alt_text("picture")


def runs(lab):
    log = lab.folder / "runs.txt"
    return len(log.read_text()) if log.exists() else 0


def count_one(lab, *then):
    counters(lab).first.click()
    expect(counters(lab)).to_have_text(list(then))


def test_the_printed_address_leads_to_a_running_notebook_with_room_for_a_board(lab):
    lab.page.goto(lab.server.address)
    notebook = lab.wait_for("start-here.ipynb")
    expect(counters(lab)).to_have_text(["0", "0"])
    expect(notebook.get_by_role("heading", name="Shall we count?")).to_be_in_viewport(ratio=1)
    expect(notebook.get_by_text("anywidget.AnyWidget")).to_be_hidden()
    expect(lab.page.locator(".jp-Dialog, .jp-mod-dirty, .Toastify__toast")).to_have_count(0)
    assert counters(lab).first.bounding_box()["width"] >= 1240
    assert notebook.locator(".jp-WindowedPanel-outer").bounding_box()["height"] >= 660

    notebook.get_by_role("link", name="go on").click()
    lab.wait_for("sea routes/next.ipynb")
    count_one(lab, "1")


@pytest.mark.slow
def test_a_game_survives_reloading_saving_and_closing_and_the_file_stays_as_it_was(lab):
    committed = (lab.folder / "start-here.ipynb").read_bytes()
    lab.open()
    count_one(lab, "1", "0")
    lab.reload()
    expect(lab.page.locator(".jp-mod-dirty")).to_have_count(0)
    count_one(lab, "2", "0")
    lab.save()
    lab.reload()
    count_one(lab, "3", "0")

    lab.menu("File", "Close Tab")
    lab.menu("View", "File Browser")
    lab.page.locator(".jp-DirListing-item", has_text="start-here.ipynb").dblclick()
    lab.wait_for("start-here.ipynb")
    count_one(lab, "4", "0")
    assert runs(lab) == 1
    assert (lab.folder / "start-here.ipynb").read_bytes() == committed


@pytest.mark.slow
def test_a_reload_in_the_middle_of_the_first_run_still_ends_with_every_widget_live(lab):
    (lab.folder / "hold").touch()
    lab.page.goto(lab.server.address)
    expect(counters(lab)).to_have_count(1)
    lab.page.reload()
    (lab.folder / "hold").unlink()
    lab.wait_for("start-here.ipynb")
    count_one(lab, "1", "0")


@pytest.mark.slow
def test_a_changed_notebook_waits_to_be_run_and_shows_pictures_whenever_its_widgets_are_gone(lab):
    path = lab.folder / "start-here.ipynb"
    edit(path, lambda notebook: notebook["cells"][2].update(source="mine = Counter()\nmine"))
    expect(lab.open()).to_have_attribute("data-opening", "untouched")
    expect(pictures(lab)).to_have_count(2)
    assert runs(lab) == 0

    lab.page.locator(".Toastify__toast").get_by_role("button", name="Run all cells").click()
    count_one(lab, "1", "0")
    lab.save()
    assert WIDGET_VIEW not in path.read_text()
    lab.reload()
    count_one(lab, "2", "0")

    lab.restart_server()
    lab.open()
    expect(pictures(lab)).to_have_count(2)
    assert runs(lab) == 1


@pytest.mark.slow
def test_a_widget_that_the_kernel_has_lost_comes_back_as_its_picture(lab):
    lab.use_dark_theme()
    lab.run(SET_UP, "lost = Counter()\nlost", "Counter()", "lost.close()")
    # The page tells the server of its widgets in the background, and a reload must not overtake that.
    [kernel] = json.loads(lab.server.request("/api/kernels"))
    deadline = time.monotonic() + PATIENCE
    while len(json.loads(lab.server.request(f"/tabletop-lab/notes/{kernel['id']}")).get("cells", [])) < 2:
        assert time.monotonic() < deadline, "The server never heard of both widgets."
        lab.page.wait_for_timeout(50)
    lab.reload()
    expect(pictures(lab)).to_have_count(1)
    count_one(lab, "1")
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
