"""The one bot loop, at a notebook's table and at a class's, with threads and without."""

import asyncio
import threading
from dataclasses import replace

import pytest

import games
from games import bots
from tests.games.navegador.positions import scene
from tests.widgets.classroom.sample_classes import moves_of, on_a_loop, seated
from tests.widgets.shown import text
from widgets import Table, host
from widgets.scheduler import EventLoopScheduler, Scheduler


class First:
    """A user's own bot, which can't be interrupted."""

    def decide(self, seat):
        return seat.moves[0]


class Stuck:
    """A user's own bot that thinks until it is released."""

    def __init__(self):
        self.thinking = threading.Event()
        self.released = threading.Event()
        self.calls = 0

    def decide(self, seat):
        self.calls += 1
        self.thinking.set()
        assert self.released.wait(30)
        return seat.moves[0]


class Endless(bots.SlicedBot):
    def decide_in_slices(self, seat):
        while True:
            yield


@pytest.fixture
def scheduler():
    """Tables that are made in the test do nothing until it calls `step`, which takes their work to its next yield."""
    with host.using(host.Host(Scheduler(slice_seconds=0))) as stepped:
        yield stepped.scheduler


def commons():
    return games.new("lesson_commons", 2, seed=1)


def played_by(seating):
    table = Table(commons(), bots=seating, pace=0)
    table.wait()
    assert table.game.over
    return moves_of(table.game)


@pytest.mark.medium
def test_with_no_threads_bots_play_the_same_game_as_with_blocking_calls(no_threads):
    expected = bots.play_out(commons(), [bots.new("search", 2, budget=5), First()])
    assert played_by({0: bots.new("search", 2, budget=5), 1: First()}) == moves_of(expected)


def test_on_an_event_loop_with_no_threads_bots_move_by_themselves(no_threads):
    async def main():
        with host.using(host.Host(EventLoopScheduler())):
            table = Table(commons(), bots={0: "greedy", 1: First()}, pace=0)
        async with asyncio.timeout(30):
            while not table.game.over:
                await asyncio.sleep(0.001)

    asyncio.run(main())


@pytest.mark.medium
def test_with_no_threads_a_table_gives_a_hint_plays_a_copy_out_and_reviews(no_threads):
    table = Table(scene(final_turns=1, ana={"rondel": "colony", "cash": 0, "churches": 6}))
    table.act("hint")
    table.wait()
    assert "about 12 points better" in text(table.pane_coach)
    table.act("move", "go ships")
    table.act("play_out")
    table.wait()
    assert table.game.over
    table.act("return")
    table.act("move", "done")
    table.act("review", 0)
    table.wait()
    assert "It cost about 12 points." in text(table.pane_dialog)


def test_a_pause_stops_the_thinking_and_leaves_the_scheduler_idle(scheduler):
    table = Table(commons(), bots={0: Endless()}, pace=0)
    assert [scheduler.step() for _ in range(3)] == [0, 0, 0]
    table.act("pause")
    assert scheduler.step() is None


@pytest.mark.medium
@pytest.mark.parametrize("steps", [2, 5])
def test_the_moment_of_a_pause_does_not_change_the_game(scheduler, steps):
    def seating():
        return {0: bots.new("search", 2, budget=5), 1: "random"}

    table = Table(commons(), bots=seating(), pace=0)
    for _ in range(10):
        for _ in range(steps):
            scheduler.step()
        table.act("pause")
        table.act("resume")
    table.wait()
    assert moves_of(table.game) == played_by(seating())


def test_a_bot_keeps_the_pace_and_the_scheduler_sleeps_meanwhile(scheduler):
    table = Table(commons(), bots={0: "random"}, pace=60)
    while (delay := scheduler.step()) == 0:
        pass
    assert 0.5 < delay / (60 * table.game.spec.board_class().pace_factor) <= 1
    assert table.game.revision == 0


@pytest.mark.parametrize("slow", [Stuck, Endless])
def test_a_slow_bot_holds_up_no_other_table(slow):
    bot = slow()
    waiting = Table(commons(), bots={0: bot}, pace=0)
    played_by({0: "greedy", 1: "greedy"})
    assert waiting.game.revision == 0
    waiting.close()
    if slow is Stuck:
        bot.released.set()


def test_a_users_bot_is_not_asked_again_before_it_has_answered(scheduler):
    bot = Stuck()
    table = Table(commons(), bots={0: bot}, pace=0)
    scheduler.step()
    assert bot.thinking.wait(30)
    table.act("pause")
    table.act("resume")
    assert scheduler.step() is None
    assert sum(thread.name == "tabletop-call" for thread in threading.enumerate()) == 1
    bot.released.set()
    table.wait()
    assert (bot.calls, table.game.revision) == (2, 1)


@on_a_loop
async def test_a_classs_bots_need_no_thread_and_each_move_has_a_seed_of_its_own(classroom, no_threads):
    table = seated(classroom, names=["Ana"])
    classroom.sitting.scenario = replace(classroom.sitting.scenario, bot="random")
    classroom.sitting.let_bot_play(table, 0, to_bot=True)
    expected = table.game.fork()
    while not expected.over:
        seed = hash((classroom.sitting.seed, table.number, len(expected.history())))
        expected.play(bots.RandomBot(seed).choose(expected))
    classroom.changed()
    await classroom.bots_done()
    assert moves_of(table.game) == moves_of(expected)


@on_a_loop
@pytest.mark.parametrize("slow", [Stuck, Endless])
async def test_a_teachers_slow_bot_holds_up_no_other_table_of_the_class(classroom, slow):
    first = seated(classroom, names=["Ana", "Rui", "Lia", "Nuno"])
    second = classroom.sitting.tables[2]
    bot = slow()
    waiting = [bot]
    classroom.sitting.scenario = replace(classroom.sitting.scenario, bot=lambda: waiting.pop() if waiting else First())
    for table in (first, second):
        for seat in (0, 1):
            classroom.sitting.let_bot_play(table, seat, to_bot=True)
    classroom.changed()
    async with asyncio.timeout(30):
        while not second.game.over:
            await asyncio.sleep(0.001)
    assert first.game.revision == 0
    classroom.end()
    classroom.changed()
    await classroom.bots_done()
    if slow is Stuck:
        bot.released.set()
