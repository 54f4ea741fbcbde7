"""Bots, hints, reviews and play-outs are tasks on the host's scheduler. They need no thread, and can be cancelled."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import games
from games import bots
from tests.games.navegador.positions import scene
from tests.widgets.shown import Page, text
from widgets import Table, host
from widgets.scheduler import Scheduler
from widgets.surface import Event

RICH_IN_CHURCHES = {"final_turns": 1, "ana": {"rondel": "colony", "cash": 0, "churches": 6}}
PANES = ["prompt", "board", "players", "choices", "timeline"]


@pytest.fixture
def scheduler(no_threads):
    """It runs only when a test steps it, and each slice is as short as can be."""
    with host.using(host.Host(Scheduler(slice_seconds=0))) as current:
        yield current.scheduler


def run(scheduler):
    """Returns the number of slices."""
    slices = 1
    while scheduler.step() is not None:
        slices += 1
    return slices


@pytest.mark.medium
def test_bots_a_hint_a_play_out_and_a_review_work_without_threads(scheduler):
    table = Table(scene(**RICH_IN_CHURCHES | {"final_turns": 2}), bots={1: "greedy"}, pace=0, panes=PANES)
    game = table.game

    table.act("hint")
    assert text(table.pane_coach) == "Looking ahead…"
    assert run(scheduler) > 2
    assert Page(table.pane_coach).values("data-move") == ["go privilege"]

    table.act("play_out")
    assert text(table.pane_coach).startswith("Bots are playing a copy out")
    assert run(scheduler) > 2
    assert table.game.over and game.recorded == 0
    table.act("return")

    table.act("move", "go ships")
    table.act("move", "done")
    assert game.to_move == 1
    run(scheduler)
    assert game.over

    table.act("review", 0)
    assert Page(table.pane_dialog).values("max") == ["1"]
    assert run(scheduler) > 2
    assert "Find a better turn" in text(table.pane_dialog)

    table.act("retry", 0)
    table.act("move", "go market2")
    table.handle("move", Event("done", {}, table.stamp))
    assert (text(table.pane_coach), Page(table.pane_board).values("data-move")) == ("Looking ahead…", [])
    assert run(scheduler) > 2
    assert "the turn that was played" in text(table.pane_coach)
    assert table.errors == []


@pytest.mark.parametrize(
    ("start", "stop"),
    [
        ("review", lambda table: table.act("close")),
        ("review", lambda table: table.act("dialog", "rulebook")),
        ("review", lambda table: table.close()),
        ("play_out", lambda table: table.act("move", "go ships")),
        ("play_out", lambda table: table.act("resume")),
        ("hint", lambda table: table.act("new", name0="A", kind0="person", name1="B", kind1="person")),
    ],
)
def test_work_that_is_no_longer_wanted_is_cancelled_at_once(scheduler, start, stop):
    game = games.new("navegador", 2, seed=1, position={"final_turns": 2})
    table = Table(bots.play_out(game) if start == "review" else game, panes=PANES)
    table.act(start, 0)
    assert scheduler.step() is not None
    stop(table)
    assert scheduler.step() is None
    assert (table.pane_coach, table.session.original) == ("", None)


def test_bots_wait_for_a_play_out_and_go_on_when_it_fails(scheduler, monkeypatch):
    def broken(*arguments):
        yield
        raise ZeroDivisionError

    monkeypatch.setattr("widgets.table.features.play_out.play_on_in_slices", broken)
    table = Table(games.new("navegador", 2, seed=1), bots={0: "greedy"}, pace=0, panes=PANES)
    table.act("play_out")
    assert table.session.bot_loop.held
    run(scheduler)
    assert (table.game.to_move, table.pane_coach) == (1, "")
    assert "ZeroDivisionError" in text(table.pane_error)
    with pytest.raises(ZeroDivisionError):
        table.wait()


def test_no_bot_can_move_while_a_request_that_changes_nothing_is_answered():
    """Or the answer could give the page the stamp of the position before that move."""
    table = Table(games.new("sea_battle", 2, seed=1), panes=PANES)
    lock = table.game.lock
    could_move = []

    def try_the_lock():
        could_move.append(lock.acquire(blocking=False))
        if could_move[-1]:
            lock.release()

    with ThreadPoolExecutor(1) as other_thread:
        table.observe(lambda _: other_thread.submit(try_the_lock).result(), "stamp")
        table.acknowledge(Event("", {}, {"request": "7"}))
    assert (could_move, table.stamp["heard"]) == ([False], "7")
