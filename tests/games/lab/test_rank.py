"""Ranking, in a race whose answers are known by hand: four steps of p score 4p, and four dice 14 on average."""

import threading

import pytest
from bokeh.embed import json_item

import games
from games import lab
from tests.games.lab.race_game import ROLL, STEP, WAIT


def rank(sides=None, game="race", **options):
    return lab.rank(game, sides, **{"seed": 1, "workers": 1, "bots": ROLL, "n": 400} | options)


def steps(points):
    return {"bot": STEP, "house_rules": {"step.points": points}}


def test_the_games_go_to_the_close_sides():
    found = rank({"4": steps(1), "8": steps(2), "12": steps(3), "14": ROLL, "16": steps(4)}, of="score", n=300)
    assert list(found.table.index) == ["16", "14", "12", "8", "4"]
    assert (found.best, found.contenders, found.clear) == ("16", ["16"], True)
    assert found.table.seeds["4"] < found.table.seeds["14"] == found.table.seeds["16"]
    assert found.games == found.table.seeds.sum() <= 300
    for side, row in found.table.iterrows():
        assert row.low <= 16 - int(side) <= row.high
    assert [json_item(plot) for plot in found.plots().values()]


def test_sides_that_cannot_be_told_apart_are_named():
    found = rank({"none": None, "two": {"setup.lead": 2}, "same": {"setup.lead": 2}}, seat=0, of="score")
    assert (found.contenders, found.clear) == (["two", "same"], False)
    assert "can't tell it from same" in found.text
    assert "Clearly not the best: none." in found.text
    assert found.games <= 400


def test_the_lowest_may_be_best():
    found = rank([{"game.rounds": rounds} for rounds in (3, 2, 5)], of="turns", lowest=True)
    assert found.best == "game.rounds = 2"
    assert found.table[["mean", "behind"]].values.tolist() == [[4, 0], [6, 2], [10, 6]]


def test_a_game_in_progress_ranks_its_legal_moves():
    game = games.new("race", seed=1, house_rules={"step.points": 9})
    game.play("step")
    found = rank(game=game)
    assert set(found.table.index) == {"step", "roll", "wait"}
    assert found.text.startswith("Of the 3, “step” is best, by Rui's final lead")
    assert found.table.low["roll"] <= 9 - 3.5 <= found.table.high["roll"]
    game.play(found.best)


def test_a_side_whose_games_never_end_is_not_judged():
    found = rank([STEP, ROLL, WAIT], most_moves=30, n=200)
    assert not found.clear
    assert found.table.seeds["wait"] == 0
    assert "Too many games were unfinished to judge wait." in found.text
    assert found.rows()[-1][-1] == "too many unfinished"


def test_a_stopped_run_keeps_its_games():
    stop, seen = threading.Event(), []
    found = rank([STEP, ROLL, "random"], watch=lambda answer: (seen.append(answer), stop.set()), stop=stop)
    assert isinstance(seen[0], lab.Ranking)
    assert seen[0].games <= found.games < 400
    assert not found.clear


@pytest.mark.slow
@pytest.mark.parametrize(
    "ask",
    [
        lambda **options: lab.rank("race", [STEP, ROLL, "random"], **options),
        lambda **options: lab.balance("race", "step.points", **options | {"bots": [STEP, ROLL]}),
        lambda **options: lab.balance("race", head_start="points", **options),
        lambda **options: lab.worth("race", {"points": 2}, turn=3, of="won", **options),
    ],
)
def test_one_seed_gives_one_answer_with_any_workers(ask):
    one, three = (ask(seed=3, n=200, bots=ROLL, workers=workers) for workers in (1, 3))
    assert one.text == three.text
    assert one.table.equals(three.table)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "List the sides"),
        ({"sides": "step"}, "a list of moves"),
        ({"sides": [STEP]}, "from 2 to"),
        ({"sides": [STEP, "fly"]}, "not a bot"),
        ({"sides": [STEP, ROLL], "n": 5}, "8 or more"),
    ],
)
def test_slips_are_named(options, cause):
    with pytest.raises(games.GameError, match=cause):
        rank(**options)
