"""Restarts, busy kernels and cells that are run again."""

import json

import pytest
from playwright.sync_api import expect

from games import Move
from tests.browser.jupyter import lab_in, write_notebook
from tests.browser.playing import play, press

TABLE = """
import games
from widgets import Table
table = Table(games.new("navegador", 2), bots={1: "greedy"}, pace=0)
table
"""

BUSY = """
import os, time
table.game.play("go buildings")
while not os.path.exists("carry-on"):
    time.sleep(0.05)
"""

# What JupyterLab sends for each run of one cell, without waiting for a hundred boards to be drawn.
RERUN = """
import gc, json, threading, tracemalloc
import ipywidgets
from games import Game
from widgets import Table
from widgets.surface import Surface

shell, request = get_ipython(), get_ipython().get_parent()
shell.displayhook.write_format_data = lambda *shown: None
cell = '''
import games
table = Table(games.new("navegador", 2, seed=1), bots={0: "greedy", 1: "greedy"}, pace=60, panes=["board", "choices"])
table
'''

def run(first, times):
    for number in range(first, first + times):
        shell.get_parent = lambda: {"metadata": {"cellId": "again"}, "header": {"msg_id": str(number)}}
        shell.run_cell(cell, store_history=True).raise_error()
    del shell.get_parent
    for thread in threading.enumerate():
        if thread.name == "tabletop-bots" and thread is not shell.user_ns["table"]._autoplay._thread:
            thread.join(20)
    gc.collect()
    alive = gc.get_objects()
    counts = [sum(isinstance(it, kind) for it in alive) for kind in (Table, Game, ipywidgets.Widget)]
    return [*counts, sum(thread.name == "tabletop-bots" for thread in threading.enumerate())]

print("counts", json.dumps([run(0, 5), run(5, 100)]))
"""


@pytest.fixture(scope="module")
def lab(browser):
    with lab_in(browser) as lab:
        yield lab


def test_after_a_restart_the_game_is_offered_and_goes_on(lab):
    table = lab.run(TABLE).locator(".tl")
    for move in (Move("go", "workers"), Move("recruit", 1)):
        play(table, move)
    expect(table.locator(".tl-prompt")).to_contain_text("Round 2")
    log = table.locator(".tl-log").inner_text()

    lab.restart_server()
    lab.open("scratch.ipynb")
    lab.run_all()
    press(table, table.get_by_role("button", name="Resume it"))
    expect(table.locator(".tl-log")).to_have_text(log, use_inner_text=True)
    play(table, Move("go", "market1"))
    expect(table).to_have_attribute("data-revision", "1")


def test_clicks_made_while_a_cell_is_busy_play_one_move(lab):
    write_notebook(lab.folder / "busy.ipynb", TABLE.replace(', bots={1: "greedy"}', ""), BUSY)
    table = lab.open("busy.ipynb").locator(".tl")
    lab.menu("Run", "Run All Cells")
    expect(table).to_have_attribute("data-revision", "1")
    # Whether the kernel takes them at once or later, all three were aimed at one and the same board.
    table.locator("button[data-move=done]").evaluate("done => [1, 2, 3].forEach(() => done.click())")
    (lab.folder / "carry-on").touch()
    expect(table.locator(".tl-notice")).to_contain_text("nothing was played")
    expect(table).to_have_attribute("data-revision", "2")


def test_running_a_cell_100_times_leaves_no_tables_games_widgets_or_bots_behind(lab):
    printed = lab.run(RERUN, name="again.ipynb").locator(".jp-OutputArea-output", has_text="counts").inner_text()
    after_five, after_all = json.loads(printed.partition("counts")[2])
    assert after_all == after_five
    assert after_all[-1] == 1
