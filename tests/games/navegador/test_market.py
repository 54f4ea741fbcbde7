"""Selling and processing."""

import pytest

from tests.games.navegador.positions import ana, ledger, offered, refusal, scene


def at_market(*moves, colonies=None, factories=None, **rows):
    player = {"cash": 0, "colonies": colonies or {}, "factories": factories or {}}
    return scene("go market1", *moves, ana=player, market=rows)


@pytest.mark.parametrize(("good", "top"), [("sugar", 60), ("gold", 70), ("spice", 80)])
def test_every_second_row_sells_for_ten_less_and_processes_for_ten_more(good, top):
    for row in range(1, 11):
        change = 10 * ((row - 1) // 2)
        assert ana(at_market(f"sell {good} 1", colonies={good: 1}, **{good: row}))["cash"] == top - change
        assert ana(at_market(f"process {good} 1", **{good: row}))["cash"] == 20 + change


def test_a_sale_shows_its_sum():
    game = at_market("sell gold 3", colonies={"gold": 3}, gold=6)
    assert ledger(game) == [("market.sell", "Ana sells 3 gold at 50 = 150. The gold price falls to 30.")]


def test_a_price_can_stay_though_its_marker_moves():
    game = at_market("sell gold 1", colonies={"gold": 1}, gold=5)
    assert ledger(game) == [("market.sell", "Ana sells 1 gold at 50 = 50. The gold price stays at 50.")]
    assert game.position()["market"] == {"sugar": 4, "gold": 6, "spice": 4}


def test_processing_shows_its_sum_the_edge_and_the_orange_factory():
    game = at_market("process spice 3", factories={"spice": 2}, spice=3)
    assert ledger(game) == [
        ("market.process", "Ana processes 3 spice at 30 = 90. The spice price rises to 80."),
        ("market.edge", "The spice marker stops at the top."),
        ("market.orange", "The orange factory processed 1 of the spice."),
    ]
    assert game.position()["market"]["spice"] == 1


def test_trade_goes_on_at_the_bottom():
    game = at_market("sell sugar 2", colonies={"sugar": 2}, sugar=10)
    assert ledger(game) == [
        ("market.sell", "Ana sells 2 sugar at 20 = 40. The sugar price stays at 20."),
        ("market.edge", "The sugar marker stops at the bottom."),
    ]


def test_every_size_of_batch_is_a_move():
    game = at_market(colonies={"gold": 2}, factories={"sugar": 1})
    assert offered(game, "sell") == ["sell gold 1", "sell gold 2"]
    assert offered(game, "process") == ["process gold 1", "process spice 1", "process sugar 1", "process sugar 2"]


def test_a_batch_that_the_factories_can_manage_leaves_the_orange_one_free():
    game = at_market("process sugar 2", "process gold 1", factories={"sugar": 2})
    assert ana(game)["cash"] == 90
    assert game.moves() == ["done"]


def test_the_orange_factory_works_again_in_the_next_market_action():
    game = at_market("process gold 1", "done", "go ships", "done", "go ships", "done", "go colony", "done")
    game.play("go market2", "done", "go market2", "done", "go market2", "process sugar 1")
    assert ana(game)["cash"] == 60


@pytest.mark.parametrize(
    ("before", "move", "rule", "reason"),
    [
        ([], "sell gold 3", "market.sell", "Selling 3 gold takes 3 gold colonies, and Ana has 2."),
        ([], "sell spice 1", "market.sell", "Selling 1 spice takes 1 spice colony, and Ana has 0."),
        ([], "process sugar 3", "market.process", "Ana has 1 sugar factory and the orange one, too few to process 3."),
        (
            ["process spice 1"],
            "process sugar 2",
            "market.orange",
            "Ana has 1 sugar factory, and the orange factory has done its one unit in this action.",
        ),
        (["process spice 1"], "process sugar 3", "market.process", "Ana has 1 sugar factory, too few to process 3."),
        (
            ["sell gold 1"],
            "sell gold 1",
            "market.once",
            "Ana has traded gold in this action, and each good is traded once.",
        ),
        (
            ["process gold 1"],
            "sell gold 1",
            "market.once",
            "Ana has traded gold in this action, and each good is traded once.",
        ),
    ],
)
def test_refusals(before, move, rule, reason):
    assert refusal(at_market(*before, colonies={"gold": 2}, factories={"sugar": 1}), move) == (rule, reason)
