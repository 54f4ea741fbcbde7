"""The what-if form in JupyterLab, used by someone who writes no Python."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE, lab_on

pytestmark = pytest.mark.slow
RUN = {"timeout": 5 * PATIENCE * 1000}
TABLE = """
import games
from widgets import Table
Table(games.new("lesson_ages", 2, seed=1), panes=["prompt", "board", "choices", "timeline"])
"""


def fits(widget):
    return widget.evaluate("root => root.scrollWidth <= root.clientWidth")


@pytest.mark.parametrize("on_a_phone", [False, True])
def test_a_duty_on_gold_and_a_head_start_in_ships(browser, server, on_a_phone):
    """A phone stops the second run early, which keeps the test short."""
    with lab_on(browser, server, has_touch=on_a_phone) as lab:
        if on_a_phone:
            lab.page.set_viewport_size({"width": 390, "height": 760})
            lab.open("lab/00-what-if.ipynb")
        else:
            lab.open().get_by_role("link", name="What if?").click()
            lab.wait_for("lab/00-what-if.ipynb")
        form = lab.notebook.locator(".tl").first
        newest = form.locator(".tl-finding").first

        form.get_by_role("button", name="Add a rule").click()
        form.get_by_label("Kind of move").select_option(label="sell gold")
        form.get_by_label("Amount").fill("30")
        form.get_by_label("For each").select_option(label="for each unit")
        form.get_by_label("Change a number").fill("cost of workers")
        form.get_by_label("Change a number").press("Enter")
        expect(form.get_by_label("Workers: cheap price")).to_have_value("50")
        form.get_by_label("Which strategy gains?").check()
        form.get_by_label("Games to play").fill("8")
        form.get_by_role("button", name="Run").dblclick()
        expect(newest.get_by_role("heading", name="Which strategy gains")).to_be_in_viewport()
        form.get_by_label("Game", exact=True).select_option(label="Ships")
        expect(newest.locator(".status")).to_have_text(re.compile("^8 games"), **RUN)
        expect(newest).to_contain_text("Navegador, 4 players")
        expect(newest).to_contain_text("Each time you sell gold, pay 30 Cruzados for each unit")
        expect(newest.get_by_role("listitem").filter(has_text="The factory player")).to_contain_text(re.compile(r"\d"))
        assert fits(form)

        form.get_by_label("What head start does a seat need?").check()
        form.get_by_label("Players").select_option(label="2 players")
        form.get_by_label("Games to play").fill("" if on_a_phone else "48")
        form.get_by_role("button", name="Run").click()
        expect(newest.get_by_role("heading", name="What head start does the last seat need")).to_be_in_viewport()
        if on_a_phone:
            expect(newest.locator(".tl-result")).to_contain_text("So far", **RUN)
            newest.get_by_role("button", name="Stop").tap()
        expect(newest.locator(".status")).to_have_text(re.compile("^Stopped after" if on_a_phone else "^48"), **RUN)
        expect(newest.locator(".tl-result")).to_contain_text("the last seat's win rate to 50%")
        expect(newest.locator(".tl-code")).to_contain_text('lab.balance("ships", head_start="points", seat=-1')
        expect(form.locator(".tl-finding")).to_have_count(2)
        assert fits(form)

        form.get_by_role("button", name="Open an example game").last.click()
        example = lab.notebook.locator(".tl-guest .tl")
        expect(example.locator(".tl-copy")).to_be_in_viewport()
        expect(example.locator(".tl-players")).to_contain_text("the factory player")


def test_it_opens_under_a_table_outlasts_a_reload_and_ends_with_the_kernel(lab):
    lab.run(TABLE).get_by_role("button", name="What if…").click()
    form = lab.notebook.locator(".tl-guest .tl")
    expect(form.get_by_role("heading", name="1. The game")).to_be_in_viewport()
    form.get_by_label("Play", exact=True).select_option(label="from this position")
    form.get_by_role("button", name="Add a rule").click()
    form.get_by_label("Games to play").fill("100000")
    form.get_by_label("Games to play").press("Enter")
    expect(form.locator(".tl-result")).to_contain_text("So far", **RUN)
    expect(lab.notebook.locator(".tl").first).to_have_attribute("data-revision", "0")

    lab.save()
    lab.reload()
    expect(form.locator(".tl-finding")).to_contain_text("from round 1, after 0 moves")
    expect(form.locator(".status")).not_to_have_text(form.locator(".status").inner_text(), use_inner_text=True)

    processes = psutil.Process(lab.server.process.pid).children(recursive=True)
    assert len(processes) > 1 or psutil.cpu_count() == 1
    lab.menu("Kernel", "Restart Kernel…")
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(form.locator("[data-trouble=ended]")).to_be_visible()
    _, left = psutil.wait_procs(processes, PATIENCE / 2)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []
