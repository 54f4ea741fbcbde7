"""Giving and taking things outside the rules."""

from random import Random

import pytest

import games
from games.core.chance import Chance
from games.wording import NO_LEDGER
from tests.games.navegador.positions import ATLANTIC, scene


def given(game, thing, amount):
    state = game.rules.copy(game.state)
    game.rules.give(state, 0, thing, amount)
    return state


@pytest.mark.parametrize(
    ("thing", "amount", "expected"),
    [
        ("cash", -500, 0),
        ("workers", 20, 9),
        ("workers", -20, 2),
        ("ships", 20, 7),
        ("ships", -20, 0),
        ("factories", -3, 1),
        ("factories", 2, 3),
        ("gold_factories", 20, 6),
        ("churches", -3, 0),
        ("colonies", 4, 4),
        ("gold_colonies", 2, 2),
        ("explorers", 1, 1),
        ("privileges", 20, 5),
    ],
)
def test_a_gift_goes_as_far_as_the_limits_allow(thing, amount, expected):
    game = games.new("navegador", 2, seed=1)
    assert game.rules.counts(given(game, thing, amount), 0)[thing] == expected


def test_ships_come_to_portugal_and_those_nearest_home_go_first():
    game = scene(explored=ATLANTIC, ana={"ships": {"guine": 1, "angola": 2}})
    assert given(game, "ships", 1).players[0].ships == {"portugal": 1, "guine": 1, "angola": 2}
    assert given(game, "ships", -2).players[0].ships == {"angola": 1}


def test_a_building_comes_from_the_chart_so_a_sold_out_one_changes_nothing():
    game = scene(buildings={"gold": 0, "sugar": 2})
    assert given(game, "sugar_factories", 1).buildings["sugar"] == 1
    assert given(game, "gold_factories", 1) == game.state


def test_play_goes_on_after_any_gift_at_any_moment():
    game, rng = games.new("navegador", 3, seed=1), Random(1)
    rules, state = game.rules, game.rules.copy(game.state)
    things = list(rules.counts(state, 0))
    assert set(rules.gifts()) <= set(things) == set(rules.units)
    for _ in range(600):
        rules.give(state, rng.choice([state.seat, 0]), rng.choice(things), rng.randint(-3, 3))
        assert rules.load(rules.dump(state)).players == state.players
        if rules.to_move(state) is None:
            break
        rules.apply(state, rng.choice(rules.moves(state)), Chance(0), NO_LEDGER)
