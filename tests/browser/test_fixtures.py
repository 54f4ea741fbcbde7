"""The browser fixtures notice problems, and keep tests apart on a shared server."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import lab_on
from tests.released import RELEASED

LEAVE_TRACES = """
from pathlib import Path
from widgets import home
home.keep_try("navegador/burn-a-ship", [])
Path("start-here.ipynb").unlink()
"""


@pytest.mark.slow
def test_a_failing_cell_an_error_or_a_request_to_the_network_fails_a_test(lab):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab.run("1 / 0")
    # Our own server under another name stands for the network.
    elsewhere = f"http://localhost:{urlsplit(lab.server.origin).port}/api"
    assert (
        lab.page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'got', () => 'blocked')", elsewhere)
        == "blocked"
    )
    with lab.page.expect_event("pageerror"):
        lab.page.evaluate("console.error('logged'); setTimeout(() => { throw new Error('thrown'); })")
    with pytest.raises(AssertionError, match=r"(?s)network request: http://localhost.*logged.*thrown"):
        lab.check()
    lab.problems.clear()


@pytest.mark.slow
def test_nothing_that_one_test_did_reaches_the_next(browser, server):
    with lab_on(browser, server) as lab:
        lab.use_dark_theme()
        lab.run(LEAVE_TRACES, name="first.ipynb")
        assert (server.home / "progress" / "progress.json").exists()
    assert json.loads(server.request("/api/kernels")) == []
    assert not (server.home / "progress" / "progress.json").exists()
    assert not (server.folder / "first.ipynb").exists()
    with lab_on(browser, server) as lab:
        lab.open("start-here.ipynb")
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
        expect(lab.page.locator(".jp-NotebookPanel")).to_have_count(1)


@pytest.mark.slow
def test_the_example_in_the_released_docs(lab):
    names = {"expect": expect}
    exec(RELEASED["python"]["running.md"][0], names)
    names["test_a_slider_survives_a_reload"](lab)
