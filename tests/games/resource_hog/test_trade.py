"""Carrying, tolls and the trading board."""

from functools import cache

import pytest

from games.resource_hog import market
from games.resource_hog.pieces import WARES
from tests.games.resource_hog.positions import goods, offered, player, refusal, scene

ROAD = {"buildings": ["road"]}


def gold(game):
    return [each["gold"] for each in game.position()["players"]]


def test_buying_takes_the_highest_filled_slots():
    game = scene("trade", "buy salt_fish 3")
    assert (gold(game)[0], goods(game)["salt_fish"], game.state.market["salt_fish"]) == (30 - 6 - 6 - 8, 7, 7)


def test_a_sale_at_home_needs_no_destination():
    game = scene("trade", "sell grain")
    assert game.moves() == [f"amount {amount}" for amount in range(1, 11)]
    assert refusal(game, "done") == ("trade.lot", "Not now: Ana must say how large the lot is.")
    game.play("amount 3")
    assert (gold(game)[0], goods(game)["grain"]) == (30 + 3 + 3 + 2, 7)


def test_a_purchase_comes_from_the_nearest_harbour_without_a_toll():
    game = scene("trade", "at elmwood", "buy salt 2", elmwood={"owner": 0})
    assert (gold(game), goods(game, "elmwood")["salt"]) == ([30 - 6 - 2, 30], 2)
    assert game.history()[-1].entries[0].text == "Ana buys 2 salt at Seal Cape for 3 + 3 = 6 gold."


def test_goods_sent_to_a_rival_pay_the_toll_and_become_theirs():
    game = scene("trade", "send grain 3 to seal")
    assert (gold(game), goods(game, "seal")["grain"]) == ([30 - 3 * 4 - 2, 32], 13)


@pytest.mark.parametrize("changes", [{"crater": {"owner": 0}}, {}, {"crater": {"owner": 1}, "rui": {"toll": False}}])
def test_no_toll_on_own_or_empty_land_or_when_it_is_off(changes):
    assert gold(scene("trade", "send grain 3 to crater", **changes)) == [24, 30]


def test_a_road_must_be_on_both_sides_and_is_rounded_up_on_each_border():
    assert gold(scene("trade", "send grain 3 to crater", gull=ROAD, crater=ROAD))[0] == 30 - 3 - 3
    assert gold(scene("trade", "send grain 3 to crater", gull=ROAD, birchwood=ROAD, crater=ROAD))[0] == 30 - 2 - 2


def test_a_large_lot_takes_a_longer_way_by_road():
    roads = dict.fromkeys(("hazelwood", "birchwood", "deerwood", "elmwood", "fernwood"), ROAD)
    ashwood = ROAD | {"owner": 0, "goods": {"salt": 9}}
    costs = [
        30 - gold(scene("trade", "at ashwood", f"send salt {n} to elmwood", ashwood=ashwood, **roads))[0]
        for n in (1, 8)
    ]
    assert costs == [2, 3 * 4]


def test_the_toll_is_changed_once_an_action():
    game = scene("trade")
    assert refusal(game, "toll on") == ("trade.toll", "Ana's toll is on already.")
    game.play("toll off")
    assert not player(game)["toll"]
    assert offered(game, "toll") == []


@pytest.mark.parametrize(("first", "second"), [("buy salt 1", "sell salt"), ("sell salt 1", "buy salt")])
def test_no_good_goes_both_ways(first, second):
    game = scene("trade", first)
    assert refusal(game, second)[0] == "trade.one_way"
    game.play(first, "send salt 1 to ashwood")


def test_a_sale_may_pay_for_its_own_carriage_but_nobody_goes_into_debt():
    store = {"owner": 0, "goods": {"salt_fish": 1, "grain": 9}}
    game = scene("trade", "at crater", crater=store, ana={"gold": 0})
    assert offered(game, "buy", "send") == []
    game.play("sell grain")
    assert game.moves() == ["to gull", "to seal"]
    game.play("to gull")
    assert game.moves()[-1] == "amount 8"
    assert refusal(game, "amount 9") == (
        "trade.lot",
        "To sell 9 grain costs 1 gold (18 carriage − 17 from the sale), and Ana has 0.",
    )


def test_the_board_can_be_full_or_empty():
    game = scene("trade", market={"grain": 20, "salt": 0, "fuel": 19})
    assert refusal(game, "sell grain") == ("trade.sell", "The trading board has room for no more grain.")
    assert refusal(game, "buy salt") == ("trade.buy", "The trading board has no salt to sell.")
    assert game.why_not("sell fuel 2").reason == "The trading board has room for 1 more fuel."
    assert game.rules.prices(game.state)["salt"] == 6


def test_a_lot_holds_twenty_at_most():
    game = scene("trade", "send grain", "to ashwood", gull={"goods": {"grain": 25}})
    assert game.moves()[-1] == "amount 20"
    assert refusal(game, "amount 21")[0] == "trade.lot"


def test_the_drift():
    assert [market.drifted(filled, 4, 5) for filled in range(21)] == [5] * 5 + [9] * 5 + [10] + [11] * 6 + [15] * 4


@pytest.mark.parametrize("good", WARES)
def test_nobody_alone_gains_gold_by_buying_and_selling_back(good):
    """Every way to trade one good for ten years, ending with the stock that one began with."""
    slots = scene("trade").state.numbers.slots[good]

    @cache
    def best(years, filled, held):
        if not years:
            return 0 if held == 0 else -(10**6)
        sales = [(sum(slots[filled : filled + n]), n) for n in range(min(held, 20 - filled) + 1)]
        purchases = [(-sum(slots[filled - n : filled]), -n) for n in range(1, min(filled, 20 - held) + 1)]
        return max(gain + best(years - 1, market.drifted(filled + n, 4, 5), held - n) for gain, n in sales + purchases)

    assert best(10, 10, 0) == 0
