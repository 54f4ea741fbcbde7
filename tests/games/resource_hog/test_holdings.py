"""Counting what a player has, and giving or taking it at any moment."""

from random import Random

import pytest

import games
from games.wording import NO_LEDGER
from tests.games.resource_hog.positions import area, goods, scene, table


def given(game, thing, amount, seat=0):
    state = game.state.copy()
    game.rules.give(state, seat, thing, amount)
    return games.new("resource_hog", len(game.players), 1, position=game.rules.dump(state))


def counts(game, seat=0):
    return game.rules.counts(game.state, seat)


def test_the_counts_at_the_set_up():
    game = games.new("resource_hog", 2, seed=1)
    found = counts(game)
    assert found.keys() == game.rules.units.keys() >= game.rules.gifts().keys()
    assert {key: count for key, count in found.items() if count} == {
        "gold": 30,
        "peasants": 8,
        "nobles": 2,
        "areas": 1,
        "grain": 10,
        "salt_fish": 4,
        "fuel": 5,
        "salt": 6,
        "farmers": 2,
        "hunters": 1,
        "woodcutters": 1,
        "fishers": 2,
        "harbours": 1,
        "manors": 1,
        "fields": 4,
        "woodland": 16,
    }


def test_each_holding_and_gift_can_be_given_and_taken_back():
    game = scene("food", ashwood={"owner": 0})
    for thing in (*game.rules.holdings(game.state, 0), *game.rules.gifts()):
        richer = given(game, thing, 1)
        assert counts(richer)[thing] == counts(game)[thing] + 1, thing
        assert counts(given(richer, thing, -1))[thing] == counts(game)[thing], thing
        assert counts(richer, 1) == counts(game, 1)


@pytest.mark.parametrize(
    ("thing", "amount"), [("mines", 1), ("harbours", 1), ("fish", 3), ("areas", -1), ("fishers", 1)]
)
def test_what_cannot_be_had_changes_nothing(thing, amount):
    game = scene("peasants")
    assert game.rules.dump(given(game, thing, amount).state) == game.rules.dump(game.state)


def test_goods_are_taken_from_the_home_first():
    game = given(scene("peasants", ashwood={"owner": 0, "goods": {"grain": 5}}), "grain", -12)
    assert (goods(game).get("grain"), goods(game, "ashwood")["grain"]) == (None, 3)


def test_a_lot_is_dropped_only_if_it_cannot_be_finished():
    game = scene("trade", "buy arms")
    assert given(game, "gold", 5).moves() == ["amount 1"]
    assert "done" in given(game, "gold", -1).moves()


def test_who_comes_after_the_meal_does_not_starve():
    game = given(table("serve grain cheese", "close", peasants=1, grain=1, cheese=1, fuel=1), "peasants", 2)
    game.play("done")
    assert area(game)["peasants"] == 3


@pytest.mark.slow
def test_any_gift_at_any_moment_leaves_a_game_that_can_be_finished():
    steps = set()
    for seed in range(6):
        rng, players = Random(seed), 3 + seed % 2
        crowd = [{"nobles": {"crater": 4, "ashwood": 2}}] * players
        game = games.new("resource_hog", players, seed, position={"players": crowd, "year": 8})
        rules, state, chance = game.rules, game.state.copy(), game.chance()
        things = [*rules.holdings(state, 0), *rules.gifts(), *["peasants", "nobles", "areas", "gold"] * 4]
        while rules.to_move(state) is not None:
            steps.add("lot" if state.action.lot else state.step)
            before = rules.to_move(state), rules.turn(state)
            rules.give(state, rng.randrange(players), rng.choice(things), rng.choice([-30, -2, -1, 1, 1, 2, 3]))
            assert (rules.to_move(state), rules.turn(state)) == before
            position = rules.dump(state)
            assert rules.dump(rules.load(position)) == position
            rules.apply(state, rng.choice(rules.moves(state)), chance, NO_LEDGER)
    assert steps >= {"peasants", "nobles", "lot", "food", "challenge", "join", "kill", "lose", "refuge"}


def test_a_duty_on_a_sale_counts_the_goods_of_the_whole_lot():
    duty = [{"on": "sell grain", "pay": 2, "for_each": "unit"}, {"on": "sell", "pay": 1}]
    game = scene("trade", "sell grain 3", variants=duty)
    assert counts(game)["gold"] == 30 + (3 + 3 + 2) - 2 * 3 - 1
