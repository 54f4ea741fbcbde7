"""Restarts, busy kernels and cells that are run again."""

import pytest
from playwright.sync_api import expect

from games import Move
from tests.browser.jupyter import write_notebook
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_clicks_made_while_a_cell_is_busy_play_one_move(lab):
    write_notebook(lab.folder / "busy.ipynb", TABLE.replace(', bots={1: "greedy"}', ""), BUSY)
    table = lab.open("busy.ipynb").locator(".tl")
    lab.menu("Run", "Run All Cells")
    expect(table).to_have_attribute("data-revision", "1")
    # Whether the kernel takes them at once or later, all three were aimed at one and the same board.
    table.locator("button[data-move=done]").evaluate("done => [1, 2, 3].forEach(() => done.click())")
    (lab.folder / "carry-on").touch()
    expect(table).to_have_attribute("data-revision", "2")
    press(table, table.get_by_role("button", name="Scores", exact=True))
    expect(table.locator("[role=dialog]")).to_be_visible()
    expect(table).to_have_attribute("data-revision", "2")


@pytest.mark.slow
def test_running_a_cell_again_closes_its_last_table(lab):
    counted = "tables = [*globals().get('tables', []), table]; print('open:', [it.comm is not None for it in tables])"
    notebook = lab.run(TABLE, counted, name="again.ipynb")
    lab.run_all()
    expect(notebook).to_contain_text("open: [False, True]")
