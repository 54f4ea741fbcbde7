"""The set-up, the two kinds of cube, the free trades and the small actions."""

import pytest

import games
from tests.games.ships.positions import ana, goods, ledger, offered, refusal, rui, scene, step, vp


def test_the_set_up():
    position = games.new("ships", players=4, seed=3).position()
    assert [player["goods"]["food"] for player in position["players"]] == [0, 0, 1, 1]
    assert [player["cubes"] for player in position["players"]] == [7, 9, 9, 9]
    for player in position["players"]:
        assert (vp(player), player["free"], player["warehouse"], player["bank"]) == (5, 2, 3, 2)
        assert player["gold"] == player["navigation"] == player["industry"] == 0
    assert (position["ready"], position["age"], position["area"], position["to_move"]) == (2, 0, 2, 0)


def test_twelve_galley_cards_are_dealt_by_the_seed():
    displays = [games.new("ships", players=2, seed=seed).position()["display"] for seed in (1, 1, 2)]
    assert displays[0] == displays[1] != displays[2]
    assert len(set(displays[0])) == 12
    assert {games.edition("ships")[f"cards.{card}.deck"] for card in displays[0]} == {"galley"}


@pytest.mark.parametrize("players", [1, 5])
def test_it_is_for_two_to_four(players):
    with pytest.raises(games.GameError):
        games.new("ships", players=players)


def test_seats_follow_in_order():
    game = scene(seats=3)
    order = []
    for _ in range(4):
        order.append((game.position()["round"], game.to_move, game.turn))
        game.play("end")
    assert order == [(1, 0, 1), (1, 1, 2), (1, 2, 3), (2, 0, 4)]


@pytest.mark.parametrize(
    ("age", "stock", "ready", "free"),
    [(4, 9, 2, 0), (4, 1, 1, 0), (4, 0, 0, 1), (5, 9, 2, 1), (8, 0, 0, 1), (9, 9, 2, 2), (11, 0, 0, 2)],
)
def test_readying(age, stock, ready, free):
    game = scene("end", rui={"cubes": stock, "free": 0}, age=age)
    assert (game.position()["ready"], rui(game)["cubes"], rui(game)["free"]) == (ready, stock - ready, free)


def test_a_new_era_brings_no_free_cube_until_the_next_turn():
    game = scene("place with cube", "merchant 5", "trade tyre cloth", ana={"merchants": [4], "navigation": 5})
    assert ana(game)["free"] == 2
    game.play("end")
    assert rui(game)["free"] == 3


def test_cubes_in_stock_pay_for_nothing():
    game = scene("navigation with cube", "retrieve with cube", "from boxes")
    assert ana(game)["cubes"] == 9
    assert refusal(game, "navigation with cube") == (
        "turn.cubes",
        "Ana has no readied merchant cube left. Those in stock must wait for a later turn.",
    )


def test_unspent_cubes_are_saved_and_spent_free_cubes_are_gone():
    me = ana(scene("navigation with cube", "navigation with free", "end"))
    assert (me["cubes"], me["spent_cubes"], me["free"], me["navigation"]) == (8, 1, 1, 4)


def test_spent_merchant_cubes_stay_in_the_boxes():
    assert ana(scene("navigation with cube", "end", "end", "end"))["spent_cubes"] == 1


def test_without_cubes_only_the_end_is_left():
    game = scene(ready=0, ana={"free": 0})
    assert game.moves() == ["end"]
    assert refusal(game, "gold with free")[0] == "turn.actions"
    assert refusal(game, "gold with oil") == ("exchange.oil", "Ana has no oil to use as a free cube.")


@pytest.mark.parametrize(
    ("action", "with_cube", "with_free"),
    [("place", 0, 2), ("upgrade", 1, 3), ("remove", 0, 0), ("navigation", 0, 0), ("sell", 0, 1), ("retrieve", 0, 0)],
)
def test_prices_and_oil_pays_the_free_one(action, with_cube, with_free):
    rich = {"gold": 5, "bank": 5, "merchants": [1, 2], "goods": {"oil": 1, "cloth": 1}, "spent_cubes": 1}
    paid = [5 - ana(scene(f"{action} with {cube}", ana=rich))["gold"] for cube in ("cube", "free", "oil")]
    assert paid == [with_cube, with_free, with_free]


def test_a_price_out_of_reach():
    assert refusal(scene(ana={"gold": 1}), "place with free") == (
        "turn.actions",
        "It costs 2 gold to place a ship with a free cube, and Ana has 1 gold.",
    )


def test_a_sale_cannot_pay_its_own_price():
    assert refusal(scene(ana={"goods": {"cloth": 1}}), "sell with free")[0] == "turn.actions"


def test_oil_is_spent_in_place_of_a_free_cube():
    me = ana(scene("navigation with oil", ana={"goods": {"oil": 1}}))
    assert (goods(me), me["free"], me["navigation"]) == ({}, 2, 2)


def test_wine_pays_any_part_of_a_price():
    game = scene("upgrade with free", ana={"merchants": [1, 2], "gold": 2, "goods": {"wine": 2}})
    assert game.moves() == ["pay 1 wine", "pay 2 wine"]
    assert refusal(game, "pay 0 wine") == ("exchange.wine", "That leaves 3 of the 3 gold to pay, and Ana has 2.")
    assert refusal(game, "pay 3 wine") == ("exchange.wine", "Ana has only 2 wine.")
    assert refusal(game, "pay 1 metal") == ("exchange.wine", "Ana owes 3 gold, and only wine can stand in for that.")
    game.play("pay 2 wine")
    assert (ana(game)["gold"], goods(ana(game)), step(game)) == (1, {}, "upgrade")


def test_goods_are_exchanged_only_for_what_is_spent_at_once():
    game = scene(ana={"merchants": [1, 2], "gold": 1, "goods": {"wine": 3}})
    assert refusal(game, "pay 1 wine")[0] == "exchange.immediate"
    game.play("upgrade with cube")
    assert game.moves() == ["pay 0 wine", "pay 1 wine"]
    assert refusal(game, "pay 2 wine")[0] == "exchange.immediate"


def test_metal_pays_navigation_and_scores_2_each():
    fleet = {"merchants": [1, 1], "navigation": 2, "goods": {"metal": 2}}
    game = scene("place with cube", "merchant 2", "trade tyre cloth", ana=fleet)
    assert game.moves() == ["pay 1 metal", "pay 2 metal"]
    game.play("pay 2 metal")
    assert (ana(game)["navigation"], ana(game)["vp"]["metal"], goods(ana(game))) == (1, 4, {"cloth": 1})


def test_metal_is_not_asked_for_when_nothing_is_owed():
    game = scene("place with cube", "merchant 1", "trade tyre cloth", ana={"goods": {"metal": 1}})
    assert (step(game), ana(game)["vp"]["metal"]) == (None, 0)


def test_gold_needs_room_in_the_bank():
    game = scene("gold with cube", "gold with cube")
    assert ana(game)["gold"] == 2
    assert refusal(game, "gold with free") == ("gold.take", "Ana's bank is full: 2 gold in 2 open spaces.")


def test_removing_a_ship_leaves_its_piece():
    game = scene(ana={"merchants": [1], "warships": [2], "trades": ["tyre food"]})
    game.play("remove with cube")
    assert game.moves() == ["ship 1 merchant", "ship 2 warship"]
    assert refusal(game, "ship 1 warship")[0] == "remove.ship"
    game.play("ship 1 merchant")
    assert (ana(game)["merchants"], ana(game)["trades"], step(game)) == ([], ["tyre food"], None)
    assert refusal(scene(), "remove with cube") == ("remove.ship", "Ana has no ship on the track to remove.")


@pytest.mark.parametrize(("good", "price"), [("food", 1), ("oil", 2), ("metal", 3), ("wine", 3), ("cloth", 4)])
def test_selling_one_good(good, price):
    me = ana(scene("sell with cube", f"sell {good}", "done", ana={"bank": 5, "goods": {good: 2}}))
    assert (me["gold"], goods(me)) == (price, {good: 1})


def test_a_sale_is_one_gain():
    full = {"gold": 2, "goods": {"metal": 1, "wine": 1}}
    game = scene("sell with cube", "sell metal", "sell wine", "done", ana=full)
    assert (ana(game)["vp"]["gold"], step(game)) == (3, None)


def test_a_good_keeps_its_points_while_the_sale_is_open():
    game = scene("sell with cube", ana={"goods": {"cloth": 2}})
    assert game.preview("sell cloth").changes == {"cloth": (-1, -1)}


def test_a_sale_needs_a_good_but_may_stay_empty():
    assert refusal(scene(), "sell with cube") == ("sell.goods", "Ana has no goods to sell.")
    assert refusal(scene(ana={"gold": 1, "goods": {"oil": 1}}), "sell with oil")[0] == "sell.goods"
    game = scene("sell with free", "pay 1 wine", ana={"goods": {"wine": 1}})
    assert game.moves() == ["done"]
    game.play("done")
    assert ledger(game) == [("sell.goods", "Ana sells nothing.")]


@pytest.mark.parametrize(("way", "gold", "points"), [("up", 1, 2), ("down", 2, 1)])
def test_odd_gold(way, gold, points):
    game = scene("sell with cube", "sell all", ana={"gold": 2, "goods": {"metal": 1}})
    assert game.moves() == ["round up", "round down"]
    game.play(f"round {way}")
    assert (ana(game)["gold"], ana(game)["vp"]["gold"]) == (gold, points)
    assert refusal(game, "round up")[0] == "store.bank"


def test_rounding_up_needs_the_gold():
    rules = {"store.gold_per_vp": 5}
    game = scene("sell with cube", "sell all", ana={"gold": 2, "goods": {"food": 1}}, house_rules=rules)
    assert refusal(game, "round up") == ("store.bank", "Rounding up takes 4 gold from the bank, and Ana has 2.")


def test_the_boxes_give_back_everything_and_the_paying_cube():
    used = {"cubes": 1, "spent_cubes": 4, "spent_industry": 2, "spice": 1}
    me = ana(scene("retrieve with cube", "from boxes", ana=used))
    assert (me["cubes"], me["industry"], me["spent_cubes"], me["spent_industry"], me["spice"]) == (6, 2, 0, 0, 1)


def test_retrieving_needs_something_to_bring_back():
    game = scene()
    assert offered(game, "retrieve") == ["retrieve with cube"]
    assert refusal(game, "retrieve with free")[0] == "retrieve.cubes"


def test_some_cubes_from_one_area():
    trades = ["calicut cloth", "calicut cloth", "ternate spice", "tyre food", "world"]
    game = scene("retrieve with free", ana={"trades": trades, "spice": 1})
    assert game.moves() == ["from area 2", "from area 6", "from area 7"]
    game.play("from area 6")
    assert game.moves() == ["recall calicut cloth", "recall ternate spice", "recall all"]
    assert refusal(game, "recall tyre food")[1].startswith("One action retrieves from one area.")
    assert refusal(game, "done")[0] == "retrieve.cubes"
    game.play("recall calicut cloth", "recall ternate spice", "done")
    me = ana(game)
    assert (me["trades"], me["cubes"], me["spice"]) == (["calicut cloth", "tyre food", "world"], 9, 1)


def test_cubes_that_leave_the_current_area_do_not_score_and_free_their_boxes():
    game = scene(ana={"trades": ["tyre food", "tyre cloth"]})
    assert game.scores()[0] == 5 + 4
    game.play("retrieve with cube", "from area 2")
    assert ledger(game)[0][0] == "retrieve.area"
    game.play("recall all")
    assert game.scores()[0] == 5
    game.play("place with cube", "merchant 1")
    assert "trade tyre food" in game.moves()


def test_a_cube_comes_back_from_area_7():
    game = scene("retrieve with free", "from area 7", "recall world", "done", ana={"trades": ["world", "world"]})
    assert (ana(game)["trades"], ana(game)["cubes"]) == (["world"], 8)


def test_moves_out_of_order():
    assert refusal(scene(), "trade tyre food") == (
        "turn.actions",
        "That is part of an action, which Ana must first begin with a cube, as in 'place with cube'.",
    )
    game = scene("place with cube", "merchant 1")
    assert refusal(game, "end") == ("place.possible", "Ana must first choose where the ship's piece goes.")
    assert refusal(scene("sell with cube", ana={"goods": {"oil": 1}}), "sell with oil")[0] == "sell.goods"
