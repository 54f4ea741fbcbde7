"""The judge's good sense. `benchmarks/ships.py` measures its strength over hundreds of games."""

from collections import Counter
from random import Random

import pytest

import games
from games import bots
from games.core.forecast import Forecast
from games.ships import ShipsJudge
from games.ships.pieces import GOODS
from games.wording import NO_LEDGER
from tests.games.ships.positions import ana, scene


@pytest.mark.parametrize("name", ["greedy", "greedy:merchant", "greedy:warship"])
@pytest.mark.parametrize("seat", [0, 1])
def test_greedy_beats_random(name, seat):
    players = ["random", "random"]
    players[seat] = name
    assert bots.play_out(games.new("ships", players=2, seed=seat), players).winners() == [seat]


def test_the_styles_build_different_fleets():
    roles = [Counter(), Counter()]
    for seed in range(3):
        game = bots.play_out(games.new("ships", players=2, seed=seed), ["greedy:merchant", "greedy:warship"], seed)
        for step in game.history():
            roles[step.seat][step.move.verb] += 1
    merchant, warship = (own["warship"] / (own["warship"] + own["merchant"]) for own in roles)
    assert merchant < 0.35 < warship


def test_it_fetches_food_for_a_rich_city():
    game = bots.play_out(scene(display=[]), turns=1)
    assert ana(game)["cities"][0] in ("tyre 1", "alexandria 1")


def test_it_retrieves_when_its_stock_is_empty():
    game = scene(ana={"cubes": 0, "spent_cubes": 7, "free": 0}, display=[], ready=1)
    assert bots.new("greedy", seed=1).choose(game) == "retrieve with cube"


def test_it_spends_its_free_cubes_in_the_last_turn():
    me = {"gold": 4, "bank": 4}
    game = bots.play_out(scene(ana=me, age=11, area=7, last_round=True, ready=0, display=[]), turns=1)
    assert len(ana(game)["trades"] + ana(game)["cities"]) == 2


@pytest.mark.parametrize(("points", "box"), [(20, "rome spice"), (7, "carthage cloth")])
def test_it_values_moves_by_the_editions_numbers(points, box):
    rules = {"yields.spice.vp": points, "prices.cloth": 12}
    game = scene("place with cube", "merchant 1", area=3, ana={"goods": {"food": 2}}, house_rules=rules)
    assert bots.new("greedy", seed=1).choose(game) == f"trade {box}"


def test_it_keeps_to_the_moves_that_a_variant_leaves():
    class NoUpgradesOrCards(games.Variant):
        """Nobody upgrades a ship or takes a card."""

        game = "ships"

        def refuse(self, state, move):
            return "Not in this game." if move.verb in ("upgrade", "card") else None

    game = bots.play_out(games.new("ships", players=2, seed=1, variants=[NoUpgradesOrCards]))
    assert game.rules.ending(game.state) == "ships"
    assert not {"upgrade", "card"} & {step.move.verb for step in game.history()}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_forecast_is_fitted_to_todays_features(players):
    game = scene(seats=players, ana={"industry": 2, "warehouse": 6, "bank": 5, "cubes": 12}, age=2)
    forecast = Forecast(game.rules, ShipsJudge(game.rules, None))
    assert forecast.fitted
    assert forecast.chances(game.state)[0] > 1.2 / players


def test_search_ends_the_game_while_it_is_ahead():
    me, rival = {"vp": 30, "merchants": [11] * 4}, {"cubes": 12, "free": 9, "gold": 9, "bank": 11}
    game = scene(players=[rival, me], to_move=1, area=7, display=[])
    assert bots.play_out(game, ["greedy", "search"], turns=1).winners() == [1]


def test_the_judge_leaves_the_state_that_it_reads_alone():
    game = games.new("ships", players=3, seed=2, house_rules={"end.rounds": 8})
    rules, state, chance, rng = game.rules, game.rules.copy(game.state), game.chance(), Random(2)
    judge = ShipsJudge(rules, None)
    while not state.over:
        before = rules.copy(state)
        move = judge.decide(state, rules.moves(state), rng)
        assert state == before
        rules.apply(state, move, chance, NO_LEDGER)


def test_a_state_to_read_is_a_sample_in_a_game_that_hides_something():
    ships, navegador = games.new("ships", seed=1), games.new("navegador", seed=1)
    assert bots.Seat.to_move(ships, Random(1)).state_to_read() is ships.state
    assert bots.Seat.to_move(navegador, Random(1)).state_to_read() is not navegador.state


@pytest.mark.parametrize(
    ("house_rules", "position", "usual", "changed"),
    [
        ({"ages.2.vp": 40}, {"ana": {"merchants": [1], "gold": 2, "cubes": 0, "free": 0}}, "retrieve", "navigation"),
        (
            {"setup.ships": 1, "end.ships": 2},
            {"ana": {"merchants": [1], "gold": 2, "free": 0}},
            "place",
            "remove",
        ),
    ],
)
def test_it_prepares_for_what_a_house_rule_rewards(house_rules, position, usual, changed):
    verbs = [
        bots.new("greedy", 1).choose(scene(display=[], house_rules=it, **position)).verb for it in (None, house_rules)
    ]
    assert verbs == [usual, changed]


def test_it_weighs_more_goods_than_an_empty_warehouse_holds():
    game = scene("place with cube", "merchant 1", ana={"warehouse": 1})
    assert bots.new("greedy", seed=1).choose(game).endswith("food")


def test_dearer_goods_make_an_industry_counter_worth_more():
    dear = {f"prices.{good}": 12 for good in ("food", "oil", "metal", "wine", "cloth")}
    scenes = [
        scene("card with cube", display=["amphorae", "oarsmen"], ana={"industry": 2}, house_rules=it)
        for it in (None, dear)
    ]
    assert [bots.new("greedy", 1).choose(game) for game in scenes] == ["take oarsmen", "take amphorae"]


SHOWN_BY_THE_POSITION = {"setup.vp", "setup.gold", "setup.stock", "setup.free", "card.display"}
LIMITS = {"store.warehouse", "store.bank", "setup.cubes", "end.rounds", "pool.industry"} | {
    f"pool.{it}" for it in GOODS
}
"""These count only once they are reached, and this game doesn't reach them."""


@pytest.mark.slow
def test_every_number_of_the_edition_counts_in_some_decision():
    def values(rules, position):
        state = rules.load(position)
        return ShipsJudge(rules, None)._values(state, rules.moves(state))

    game, usual = bots.play_out(games.new("ships", players=2, seed=0), seed=0), []
    for step in range(game.node):
        game.goto(step)
        if game.state.action is None:
            position = game.rules.dump(game.state)
            usual.append((position, values(game.rules, position)))
    for key, number in game.edition.items():
        is_for_more_players = key.startswith("surcharge") and not key.endswith(".2")
        is_left_out = key.startswith(("cards", "locations", "areas.2")) or key in SHOWN_BY_THE_POSITION | LIMITS
        if type(number) is int and not is_for_more_players and not is_left_out:
            changed = games.new("ships", players=2, house_rules={key: number + 1}).rules
            assert any(values(changed, position) != found for position, found in usual), key
