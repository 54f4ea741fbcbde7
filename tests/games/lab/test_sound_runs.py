"""Runs that are watched, stopped, repeated, or have a worker that dies or a bot that hangs."""

import importlib
import os
import random
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from random import choice

import numpy
import pytest

import games
from games import bots, lab
from games.lab.experiments.experiment import Experiment
from games.lab.experiments.sides import read_side
from games.lab.runs import runner, time_limit
from tests.games.lab.race_game import ROLL, STEP

LEAD = {"setup.lead": 1}


def in_a_thread(call):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


@pytest.mark.medium
def test_a_watched_run_is_stopped_from_a_thread_with_its_styles_level(monkeypatch):
    monkeypatch.setattr(runner, "LOOK_SECONDS", 0)
    stop, seen = threading.Event(), []

    def watch(answer):
        seen.append(answer)
        if answer.played >= 30:
            stop.set()

    fine = {"on": "fish", "pay": 1}
    found = in_a_thread(lambda: lab.compare("lesson_commons", fine, n=9999, seed=1, workers=1, watch=watch, stop=stop))
    assert type(seen[0]) is type(found)
    assert "Still running" in seen[0].text
    assert f"Interrupted after {found.played} of 19,998 games" in found.text
    for answer in (*seen, found):
        seeds = answer.table.seeds.drop("all")
        assert len(seeds) > 1
        assert seeds.max() - seeds.min() <= 1


def test_a_stop_before_any_game_is_an_error_that_says_so():
    stop = threading.Event()
    stop.set()
    with pytest.raises(games.GameError, match="stopped before any game"):
        lab.compare("race", LEAD, stop=stop)


@pytest.mark.slow
def test_rounds_share_their_workers_and_add_up_to_one_run():
    options = {"bots": ROLL, "seed": 1, "measure": lambda game: {"worker": os.getpid()}}
    with Experiment("race", "score", 8, options | {"workers": 2}) as experiment:
        experiment.prepare([read_side(side, experiment.sample) for side in (None, LEAD)])
        experiment.play(experiment.sides, range(4))
        rows = experiment.play(experiment.sides, range(4, 8)).rows
    assert rows.worker.nunique() <= 2
    assert os.getpid() not in set(rows.worker)
    whole = lab.compare("race", LEAD, n=8, workers=1, **options).results
    assert sorted(zip(rows.side, rows.game, rows.score, strict=True)) == sorted(
        zip(whole.side, whole.game, whole.score, strict=True)
    )


def test_a_stopped_run_keeps_no_quick_game_that_came_after_a_slow_one():
    first, stop = lab.simulate("race", ROLL, 1, seed=1).seed[0], threading.Event()
    release = threading.Event()

    class Holding(ThreadPoolExecutor):
        """Holds back each chunk with game 3, and stops the run once a later one is done."""

        def submit(self, play, plans, chunk, *more):
            def held():
                if any(task.number == 3 for task in chunk):
                    release.wait(30)
                return play(plans, chunk, *more)

            future = super().submit(held)
            if chunk[-1].number < 3:
                future.result()
            if chunk[0].number > 100:
                future.add_done_callback(lambda _: stop.set())
            return future

    with Holding(8) as pool:
        try:
            found = lab.compare("race", LEAD, bots=ROLL, n=400, seed=1, executor=pool, workers=4, stop=stop)
        finally:
            release.set()
    assert sorted(set(found.results.seed)) == [first, first + 1, first + 2]


class Careless(bots.Bot):
    def __init__(self):
        self.kept, self.own, self.numpys = random.choice, random.Random(), numpy.random.default_rng()

    def decide(self, seat):
        dice = [random.randrange(2), choice([0, 1]), self.kept([0, 1]), self.own.randrange(2)]
        return ["step", "roll"][(sum(dice) + numpy.random.randint(2) + self.numpys.integers(2)) % 2]


class Windfall(games.Variant):
    def after_turn(self, state, played):
        state["points"][played.seat] += random.randrange(100)


@pytest.mark.medium
def test_the_global_generators_give_one_answer_and_are_left_as_they_were():
    def careless(workers):
        options = {"variants": Windfall, "measure": lambda game: random.random(), "workers": workers}
        return lab.simulate("race", Careless(), 12, seed=1, **options)

    random.seed(5)
    numpy.random.seed(5)
    alone = careless(1)
    assert (random.random(), numpy.random.rand()) == (random.Random(5).random(), numpy.random.RandomState(5).rand())
    assert alone.measure.nunique() == 12
    assert careless(1).equals(alone)
    assert careless(2).equals(alone)


def test_a_game_with_a_variant_that_uses_the_random_module_replays_as_it_was_played():
    results = lab.simulate("race", Careless(), 3, seed=1, variants=Windfall, measure=games.Game.scores, workers=1)
    assert list(results.scores) == list(results.score)
    assert lab.replay(results, 2).scores() == list(results.query("game == 2").score)


def test_a_bot_that_cant_repeat_itself_is_refused_a_seed():
    generator = random.Random(1)

    class Wayward(bots.Bot):
        def decide(self, seat):
            return generator.choice(["step", "roll"])

    with pytest.raises(games.GameError, match=r"played twice from one seed.*Wayward"):
        lab.simulate("race", Wayward(), 2, seed=1, workers=1)
    assert len(lab.simulate("race", Wayward(), 2, workers=1)) == 4


BONUS = """
import functools, threading, games
POINTS = {points}
LOCK = {lock}

@functools.cache
def points():
    return POINTS

class EditedBonus(games.Variant):
    def after_move(self, state, played):
        state["points"][played.seat] += points() if LOCK else 0
"""


@pytest.mark.medium
@pytest.mark.parametrize("lock", ["True", pytest.param("threading.Lock()", marks=pytest.mark.slow)])
def test_an_edited_file_is_played_as_it_was_imported_or_refused(tmp_path, monkeypatch, lock):
    file = tmp_path / "my_bonus.py"
    file.write_text(BONUS.format(points=1, lock=lock))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "my_bonus", None)
    del sys.modules["my_bonus"]
    variant = importlib.import_module("my_bonus").EditedBonus
    file.write_text(BONUS.format(points=100, lock=lock))
    os.utime(file, (time.time() + 5,) * 2)
    if lock == "True":
        assert set(lab.simulate("race", STEP, 2, variants=variant, workers=2).score) == {4 * (3 + 1)}
    else:
        with pytest.raises(games.GameError, match=r"my_bonus\.py has changed since"):
            lab.simulate("race", STEP, 2, variants=variant, workers=2)


class Deadly(bots.Bot):
    """Rolls, but ends its process in the game of one seed, or in all: every time, or only until a file exists."""

    def __init__(self, game_seed=None, once=None):
        self.game_seed, self.once, self.caller = game_seed, once, os.getpid()

    def decide(self, seat):
        if self.game_seed in (None, self.seed // 2) and not (self.once and self.once.exists()):
            assert os.getpid() != self.caller
            if self.once:
                self.once.touch()
            os._exit(1)
        return "roll"


@pytest.fixture
def rolled():
    return lab.simulate("race", ROLL, 12, seed=1, workers=1)


@pytest.mark.medium
def test_a_worker_that_dies_once_loses_nothing(rolled, tmp_path):
    results = lab.simulate("race", Deadly(rolled.seed[14], tmp_path / "died"), 12, seed=1, workers=2)
    assert (tmp_path / "died").exists()
    assert results.score.equals(rolled.score)


@pytest.mark.slow
def test_a_game_that_kills_its_worker_again_is_named_and_the_rest_are_kept(rolled):
    with pytest.warns(lab.IncompleteWarning, match=r"Game 7 \(seed \d+\) killed its worker.*the bot Deadly"):
        results = lab.simulate("race", Deadly(rolled.seed[14]), 12, seed=1, workers=2)
    assert results[results.finished].score.equals(rolled[rolled.game != 7].score)


@pytest.mark.slow
def test_a_run_goes_on_when_the_users_executor_breaks(rolled, tmp_path):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        results = lab.simulate("race", Deadly(rolled.seed[14], tmp_path / "died"), 12, seed=1, executor=pool)
    assert results.score.equals(rolled.score)


@pytest.mark.slow
def test_a_bot_that_kills_every_worker_ends_the_run_or_forfeits():
    with pytest.raises(games.GameError, match=r"No game could be played.*Deadly"):
        lab.simulate("race", Deadly(), 1000, workers=2)
    found = lab.tournament("race", [Deadly(), STEP], 100, workers=2)
    assert found.table.forfeits.to_dict() == {"step": 0, "Deadly": 100}


class Stuck(bots.Bot):
    def __init__(self, how):
        self.how = how

    def decide(self, seat):
        if self.how == "counts":  # in C, where no signal is handled and no other thread runs
            sum(range(10**15))
        while True:
            try:
                if self.how == "sleeps":
                    time.sleep(1000)
            except Exception:
                continue


@pytest.mark.parametrize(
    ("how", "workers", "where"),
    [
        ("sleeps", 1, "here"),
        ("loops", 1, "here"),
        ("loops", 1, "thread"),
        ("sleeps", 1, "thread"),
        pytest.param("counts", 2, "here", marks=pytest.mark.slow),
    ],
)
def test_a_bot_that_never_returns_is_stopped_and_named(how, workers, where):
    def call():
        lab.compare("race", LEAD, bots=[STEP, Stuck(how)], workers=workers, move_seconds=0.2)

    with pytest.raises(games.GameError, match=r"the bot Stuck had not chosen a move after 0.2 seconds.*move_seconds="):
        call() if where == "here" else in_a_thread(call)


def test_the_limit_is_for_one_move_and_not_for_the_game(monkeypatch):
    moves = []
    monkeypatch.setattr(time_limit, "monotonic", lambda: 0.5 * len(moves))

    class Slow(bots.Bot):
        def decide(self, seat):
            """Half a second passes on the test's clock. The pauses let the watcher look before and after."""
            time.sleep(time_limit.TICK)
            moves.append("step")
            time.sleep(time_limit.TICK)
            return "step"

    assert lab.simulate("race", Slow(), 1, move_seconds=0.9).finished.all()


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_in_a_tournament_it_forfeits_and_is_not_waited_for_in_every_game(workers):
    found = lab.tournament("race", [Stuck("sleeps"), STEP, ROLL], 300, workers=workers, move_seconds=0.3)
    assert found.table.forfeits.to_dict() == {"Stuck": 200, "step": 0, "roll": 0}
    assert found.forfeits.reason.str.contains("had not chosen").sum() == 3
    assert "the bot Stuck had not chosen" in found.text
