"""What variants and experiments count, give and take."""

from random import Random

import pytest

import games
from games.wording import NO_LEDGER
from tests.games.ships.positions import scene


def given(game, thing, amount, seat=0):
    """A game that goes on from the position after the gift."""
    state = game.rules.copy(game.state)
    game.rules.give(state, seat, thing, amount)
    return games.new("ships", players=2, seed=1, position=game.rules.dump(state))


def counts(game, seat=0):
    return game.rules.counts(game.state, seat)


def test_the_finer_counts():
    me = {"merchants": [1, 2], "warships": [2], "goods": {"oil": 2, "food": 1}, "cities": ["tyre"]}
    found = counts(scene(ana=me))
    assert [found[key] for key in ("warships", "merchant_ships", "goods", "cities", "trades")] == [1, 2, 3, 1, 0]
    assert set(found) <= set(scene().rules.units)


@pytest.mark.parametrize("thing", counts(scene()))
def test_every_count_can_be_given_and_taken(thing):
    game = scene()
    richer = given(game, thing, 1)
    assert counts(richer)[thing] == counts(game)[thing] + 1
    assert counts(given(richer, thing, -1))[thing] == counts(game)[thing]


@pytest.mark.parametrize(
    ("thing", "most", "least"),
    [("gold", 2, 0), ("cubes", 18, 0), ("industry", 13, 0), ("oil", 3, 0), ("warships", 6, 0), ("bank", 11, 1)],
)
def test_a_gift_stops_at_the_games_limits(thing, most, least):
    assert counts(given(scene(), thing, 99))[thing] == most
    assert counts(given(scene(), thing, -99))[thing] == least


def test_gold_that_does_not_fit_becomes_vp():
    assert given(scene(), "gold", 7, seat=1).state.players[1].vp["gold"] == 2


def test_a_player_keeps_what_the_action_under_way_needs():
    game = given(scene("place with cube", "merchant 1"), "cubes", -99)
    assert counts(game)["cubes"] == 1
    game = given(scene("card with free", ana={"gold": 2}), "gold", -2)
    assert counts(game)["gold"] == 1


def test_nothing_is_put_back_once_the_goods_fit():
    game = scene("place with cube", "merchant 1", "trade tyre food", ana={"goods": {"oil": 2}})
    assert game.state.action.step == "discard"
    assert given(game, "warehouse", 1).state.action is None


def test_a_card_that_acts_at_once_is_kept_to_be_played():
    game = given(scene(display=["currency", "ram"]), "currency", 1)
    assert game.position()["display"] == ["ram"]
    game.play("play currency")
    assert (counts(game)["gold"], counts(game)["cards"], counts(game)["ready"]) == (2, 0, 2)


def test_a_card_of_a_later_era_waits_for_it():
    start = scene(ana={"merchants": [4], "navigation": 9}, display=[], house_rules={"card.display": 18})
    state = start.rules.copy(start.state)
    start.rules.give(state, 0, "compass", 1)
    game = games.new("ships", players=2, seed=1, position=start.rules.dump(state), house_rules={"card.display": 18})
    assert "this is the galley era" in game.why_not("play compass").reason
    game.play("place with cube", "merchant 5", "trade tyre food")
    assert len(game.state.display) == 17
    assert "compass" not in game.position()["display"]
    game.play("play compass")
    assert counts(game)["navigation"] == 9 - 5 + 4


def test_a_card_that_is_held_or_past_is_not_given():
    for game in (scene(rui={"cards": ["tribute"]}), scene(age=5)):
        assert given(game, "tribute", 1).position()["players"] == game.position()["players"]


def test_every_card_is_a_gift():
    game = scene()
    gifts = game.rules.gifts()
    assert (len(gifts), gifts["warehouse_card"]) == (55, "Warehouse")
    assert all(counts(given(game, key, 1))["cards"] == 1 for key in gifts)


def test_an_unknown_thing_is_refused():
    with pytest.raises(games.GameError, match="Did you mean 'warships'"):
        given(scene(), "warship", 1)


@pytest.mark.medium
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))])
def test_any_gift_at_any_moment_leaves_a_position_that_loads_and_can_be_played_out(seed):
    game = games.new("ships", players=2 + seed % 3, seed=seed, house_rules={"end.rounds": 30})
    rules, state, chance, rng = game.rules, game.rules.copy(game.state), game.chance(), Random(seed)
    things, cards = list(counts(game)), list(rules.gifts())
    while rules.to_move(state) is not None:
        rules.apply(state, rng.choice(rules.moves(state)), chance, NO_LEDGER)
        seat = state.seat if rng.random() < 0.7 else rng.randrange(rules.players)
        thing = rng.choice(things if rng.random() < 0.9 else cards)
        rules.give(state, seat, thing, rng.choice([-20, -2, -1, 1, 1, 2, 3, 20]))
        assert rules.load(rules.dump(state)) == state
        assert all(rules.conserved(state)[limit] for limit in ("track", "map", "pool", "within limits"))


def under(*variants, **position):
    return games.new("ships", players=2, seed=1, position=position, variants=variants)


def test_a_duty_falls_on_each_good_of_sell_all():
    duty = {"on": "sell cloth", "pay": 2, "in": "points", "for_each": "unit"}
    game = under(duty, players=[{"goods": {"cloth": 2, "food": 1}}])
    game.play("sell with cube", "sell all")
    assert game.rules.scores(game.state)[0]["extra rules"] == -4


def test_a_toll_falls_on_each_cube_of_recall_all():
    me = {"trades": ["tyre food", "tyre cloth", "rome wine"], "navigation": 5}
    game = under({"on": "recall", "pay": 1, "in": "navigation"}, players=[me])
    game.play("retrieve with cube", "from area 2", "recall all")
    assert counts(game)["navigation"] == 3


def test_an_age_is_not_a_number_of_units():
    with pytest.raises(games.GameError, match="no number of units"):
        under({"on": "warship", "pay": 1, "for_each": "unit"})
