"""Each of the 55 cards, and the rules that they share. The expected figures are worked out by hand."""

import pytest

import games
from games.ships.captions import card_text
from tests.games.ships.positions import ana, goods, ledger, refusal, rui, scene, step, vp

FIRST_AGE = {"galley": 4, "sail": 5, "steam": 9}
EDITION = games.edition("ships")
EMPIRE = {
    "trades": [
        *("miletus oil", "knossos oil", "tyre food", "rome wine", "massalia wine", "lisbon wine"),
        *("london cloth", "tyre metal", "malacca metal", "world"),
    ],
    "cities": ["tyre", "rome 1", "world"],
    "merchants": [4, 4, 3],
    "warships": [4, 4, 3],
    "spice": 2,
    "cubes": 3,
}
"""10 cubes: 2 oil, 1 food, 3 wine, 1 cloth, 2 metal and 1 in area 7. Rui's pieces and ships must not count."""
RIVAL = {"trades": ["syracuse oil", "rome food"], "cities": ["miletus"], "warships": [4], "merchants": [4], "spice": 1}
AT_ONCE = {
    "currency": {"gold": 2},
    "navigation_device": {"navigation": 3},
    "phoenician_alphabet": {"cubes": 1},
    "amphorae": {"industry": 1},
    "oarsmen": {"free": 2},
    "greek_empire": {"gold": 2, "vp": 4},
    "roman_empire": {"gold": 2 - 1, "vp": 2},
    "vikings": {"gold": 2, "navigation": 2},
    "colonists": {"vp": 1 + 3},
    "compass": {"navigation": 4},
    "letters_of_credit": {"gold": 3},
    "hanseatic_league": {"cubes": 2},
    "craft_guilds": {"industry": 1, "vp": 2},
    "press_gang": {"free": 2, "vp": 1},
    "wine_fleet": {"gold": 2 - 1, "vp": 6},
    "cloth_halls": {"gold": 2 - 1, "vp": 2},
    "admiralty": {"gold": -1, "vp": 6},
    "east_india_company": {"gold": -1, "vp": 6},
    "suez_canal": {"navigation": 5},
    "gold_standard": {"gold": 3},
    "shipping_line": {"cubes": 2, "vp": 1},
    "blue_riband": {"gold": -3, "vp": 8},
    "telegraph": {"gold": -1, "free": 2, "vp": 2},
    "coaling_stations": {"gold": -3, "vp": 3},
    "steelworks": {"gold": 2 - 1, "vp": 4},
    "spice_auctions": {"gold": -2, "vp": 2 + 4},
    "fleet_review": {"vp": 6},
    "free_trade": {"gold": -1, "vp": 10},
}
GOODS_CARDS = {
    "warehouse": (0, ["wine"]),
    "victualling_yard": (0, ["food", "oil"]),
    "refrigeration": (1, ["cloth"] * 2),
}
SALES = {"docks": (False, 5 + 2, 2), "bourse": (True, 5 + 2, 2), "commodity_exchange": (True, 5 + 4, 2)}
RAIDS = {"ram": 1, "letter_of_marque": 2}
UPGRADES = {"lateen_sail": (False, 1), "copper_sheathing": (True, 0), "screw_propeller": (True, 0)}
REMOVALS = {"lighthouse": False, "ship_breakers": True}
RETRIEVALS = ["homeward_wind", "trade_winds"]
INCOMES = {"harbour_dues": (1, {"gold": 1}), "marine_chronometer": (0, {"navigation": 2}), "wireless": (2, {"gold": 2})}
DISCOUNTS = {"shipwrights": ("upgrade", 0, 2), "venetian_arsenal": ("place", 0, 1), "steam_turbine": ("upgrade", 0, 1)}
REWARDS = {
    "tribute": (0, "warship", {"vp": 1}),
    "royal_charter": (1, "merchant", {"gold": 1}),
    "naval_estimates": (1, "warship", {"vp": 2}),
}
SHIELDS = {"ship_sheds": 5, "marine_insurance": 9}


def age_of(card):
    return FIRST_AGE[EDITION[f"cards.{card}.deck"]]


def before_taking(card, me=None, **scenery):
    """Ana has 4 gold and room for 7 more."""
    return scene(ana={"gold": 4, "bank": 11} | (me or {}), display=[card], age=age_of(card), **scenery)


def taken(card, me=None, keep=False, **scenery):
    game = before_taking(card, me, **scenery)
    game.play("card with cube", f"take {card}", *[f"play {card}"] * keep)
    return game


def changes(game, *moves):
    def counts():
        me = ana(game)
        return {key: me[key] for key in ("gold", "navigation", "industry", "cubes", "free")} | {"vp": vp(me)}

    before = counts()
    game.play(*moves)
    return {key: count - before[key] for key, count in counts().items() if count != before[key]}


def test_every_card_is_tested_here():
    kinds = [AT_ONCE, GOODS_CARDS, SALES, RAIDS, UPGRADES, REMOVALS, RETRIEVALS, INCOMES, DISCOUNTS, REWARDS, SHIELDS]
    tested = ["mail_contract", *(card for kind in kinds for card in kind)]
    assert sorted(tested) == sorted(EDITION["cards"])
    decks = [card["deck"] for card in EDITION["cards"].values()]
    assert [decks.count(era) for era in FIRST_AGE] == [19, 18, 18]


@pytest.mark.parametrize("card", AT_ONCE)
def test_gains_and_counts(card):
    game = before_taking(card, EMPIRE, rui=RIVAL)
    assert changes(game, "card with cube", f"take {card}") == AT_ONCE[card]
    assert (step(game), ana(game)["cards"], game.position()["display"]) == (None, [], [])


@pytest.mark.parametrize("card", GOODS_CARDS)
def test_goods(card):
    price, chosen = GOODS_CARDS[card]
    game = taken(card, {"industry": 1})
    assert game.moves() == ["good food", "good oil", "good metal", "good wine", "good cloth"]
    game.play(*(f"good {good}" for good in chosen))
    assert goods(ana(game)) == {good: chosen.count(good) for good in chosen}
    assert (ana(game)["gold"], step(game)) == (4 - price, None)


@pytest.mark.parametrize("card", SALES)
def test_sales(card):
    keep, gold, points = SALES[card]
    game = taken(card, {"gold": 0, "goods": {"food": 2, "cloth": 1}}, keep)
    assert changes(game, "sell food", "sell cloth", "done") == {"gold": gold, "vp": points}


@pytest.mark.parametrize("card", RAIDS)
def test_a_warship_without_food(card):
    game, age = taken(card), age_of(card)
    assert game.moves() == [f"warship {age}", "done"]
    assert refusal(game, f"merchant {age}")[0] == "card.action"
    game.play(f"warship {age}", "city knossos 1", "disc warehouse")
    assert (ana(game)["warships"], ana(game)["gold"], goods(ana(game))) == ([age], 4 - RAIDS[card], {})


def test_mail_contract():
    game = taken("mail_contract", {"goods": {"food": 1}}, keep=True)
    assert game.moves() == ["merchant 9", "done"]
    game.play("merchant 9", "trade tyre cloth")
    assert (ana(game)["merchants"], ana(game)["gold"], game.position()["ready"]) == ([9], 4, 1)


@pytest.mark.parametrize("card", UPGRADES)
def test_upgrades(card):
    (keep, price), age = UPGRADES[card], age_of(card)
    game = taken(card, {"warships": [age - 1]}, keep)
    game.play(f"ship {age - 1} warship")
    assert game.moves() == [f"merchant {age}"]
    game.play(f"merchant {age}", "trade tyre cloth")
    assert (ana(game)["merchants"], ana(game)["warships"], ana(game)["gold"]) == ([age], [], 4 - price)


@pytest.mark.parametrize("card", REMOVALS)
def test_removals(card):
    game = taken(card, {"merchants": [3, 3, 4], "warships": [3]}, REMOVALS[card])
    game.play("ship 3 merchant")
    assert game.moves() == ["ship 3 merchant", "ship 3 warship", "done"]
    assert refusal(game, "ship 4 merchant")[0] == "card.action"
    game.play("ship 3 warship", "done")
    assert (ana(game)["merchants"], ana(game)["warships"], ana(game)["gold"]) == ([3, 4], [], 4)


@pytest.mark.parametrize("card", RETRIEVALS)
def test_retrievals(card):
    game = before_taking(card, {"spent_cubes": 3})
    assert changes(game, "card with cube", f"take {card}", f"play {card}", "from boxes") == {"cubes": 4}
    assert ana(game)["cards"] == []


@pytest.mark.parametrize("card", INCOMES)
def test_incomes(card):
    price, income = INCOMES[card]
    game = taken(card)
    assert (ana(game)["gold"], ana(game)["navigation"]) == (4 - price, 0)
    for _ in range(2):
        game.play("end")
        gained = changes(game, "end")
        assert {key: gained[key] for key in gained.keys() - {"cubes", "free"}} == income
    assert rui(game)["gold"] == rui(game)["navigation"] == 0


@pytest.mark.parametrize("card", DISCOUNTS)
def test_discounts(card):
    action, with_cube, with_free = DISCOUNTS[card]
    for cube, price in {"cube": with_cube, "free": with_free}.items():
        game = taken(card, {"merchants": [age_of(card) - 1]})
        game.play(f"{action} with {cube}")
        assert ana(game)["gold"] == 4 - price


@pytest.mark.parametrize("card", REWARDS)
@pytest.mark.parametrize("role", ["merchant", "warship"])
def test_rewards(card, role):
    (price, rewarded, reward), age = REWARDS[card], age_of(card)
    game = taken(card, {"goods": {"food": 1}})
    assert ana(game)["gold"] == 4 - price
    piece = ["trade tyre cloth"] if role == "merchant" else ["city knossos 1", "disc warehouse"]
    gained = changes(game, "place with cube", f"{role} {age}", *piece)
    assert gained == {"cubes": -1 if role == "merchant" else 1} | (reward if role == rewarded else {})


@pytest.mark.parametrize("card", SHIELDS)
def test_a_shield_holds_even_against_the_ship_that_ends_the_era(card):
    age = SHIELDS[card]
    fleet = {"merchants": [age - 3, age - 2, age - 1]}
    game = taken(card, fleet | {"navigation": 9}, rui=fleet)
    game.play("place with cube", f"merchant {age}", "trade tyre cloth")
    assert (ana(game)["vp"]["old ships"], rui(game)["vp"]["old ships"]) == (0, -3)
    assert (ana(game)["merchants"], ana(game)["cards"]) == ([age - 2, age - 1, age], [])


def test_an_upgrade_is_rewarded_but_not_the_ship_that_ends_the_era():
    me = {"cards": ["tribute"], "merchants": [3, 4], "goods": {"food": 2}, "gold": 1, "navigation": 9}
    game = scene("upgrade with cube", "ship 3 merchant", "warship 4", "city knossos 1", "disc bank", ana=me)
    assert ana(game)["vp"]["cards"] == 1
    game.play("place with cube", "warship 5", "city miletus 1", "disc bank")
    assert ana(game)["vp"]["cards"] == 1


def test_one_card_a_turn_even_after_retrieving():
    game = scene(
        "card with cube",
        "take oarsmen",
        "retrieve with cube",
        "from boxes",
        display=["oarsmen", "currency"],
        ana={"gold": 2},
    )
    assert refusal(game, "card with free") == ("card.take", "Ana has already taken a card this turn.")
    game.play("end", "card with cube")
    assert game.moves() == ["take currency"]


def test_the_action_and_the_card_are_paid_together_and_before_the_gain():
    game = scene(display=["roman_empire", "currency"], ana={"gold": 1})
    game.play("card with free")
    assert ana(game)["gold"] == 1
    assert refusal(game, "take roman_empire") == (
        "card.take",
        "Roman Empire costs 1 gold on top of 1 for the action, and Ana has 1 gold.",
    )
    assert (refusal(game, "take ram")[0], refusal(game, "take compass")[0]) == ("card.take", "age.era")
    game = scene("card with free", "take roman_empire", display=["roman_empire"], ana={"goods": {"wine": 2}})
    assert game.moves() == ["pay 2 wine"]


def test_the_action_needs_a_card_that_can_be_paid():
    assert refusal(scene(display=["ram"]), "card with cube")[1] == (
        "The cheapest card, Ram, costs 1 gold, and Ana has 0 gold."
    )
    assert refusal(scene(display=[]), "card with cube")[0] == "card.take"


def test_a_kept_card_needs_no_cube_and_is_not_the_turns_card():
    me = {"cards": ["homeward_wind", "tribute"], "spent_cubes": 1, "free": 0}
    assert scene(ana=me, ready=0, card_taken=True).moves() == ["play homeward_wind", "end"]
    game = scene("play homeward_wind", "from boxes", ana=me)
    assert "card with cube" in game.moves()
    assert (refusal(game, "play homeward_wind")[0], refusal(game, "play tribute")[0]) == ("card.once", "card.lasting")


@pytest.mark.parametrize("card", ["ram", "lateen_sail", "lighthouse", "docks"])
def test_a_card_can_be_taken_for_nothing(card):
    game = taken(card, {"warehouse": 10})
    assert game.moves() == ["done"]
    game.play("done")
    assert step(game) is None


def test_a_cards_ship_still_pays_navigation():
    game = taken("ram", {"merchants": [4], "navigation": 4})
    assert refusal(game, "warship 5")[0] == "age.cost"


def test_a_cards_goods_come_from_the_pool_and_must_fit():
    scarce = {"pool.food": 0, "pool.oil": 0, "pool.metal": 0, "pool.wine": 1, "pool.cloth": 3, "setup.food": [0, 0]}
    game = taken("victualling_yard", {"goods": {"cloth": 3}}, house_rules=scarce)
    assert game.moves() == ["good wine"]
    game.play("good wine")
    assert game.moves() == ["done"]
    game.play("done")
    assert game.moves() == ["discard wine", "discard cloth"]


def test_incomes_are_one_gain_and_come_after_readying():
    rules = {"cards.wireless.deck": "galley", "cards.wireless.effect.gain": {"gold": 1, "cubes": 2}}
    theirs = {"cards": ["harbour_dues", "wireless"], "gold": 2, "cubes": 0}
    game = scene("end", rui=theirs, house_rules=rules)
    assert (rui(game)["vp"]["gold"], rui(game)["cubes"], game.position()["ready"], step(game)) == (1, 2, 0, None)
    assert ("card.lasting", "Rui takes 2 gold and 2 merchant cubes for Harbour Dues and Wireless.") in ledger(game)


def test_an_income_can_leave_odd_gold():
    game = scene("end", rui={"cards": ["harbour_dues"], "gold": 2})
    assert (game.to_move, game.moves()) == (1, ["round up", "round down"])


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("greek_empire", "Take 2 gold, and 2 VP for each cube of yours on an oil box."),
        ("vikings", "Take 1 gold and 1 navigation for each warship of yours in age 4."),
        ("ram", "Place a warship, for no food."),
        ("bourse", "Keep, and play once: sell goods, with 1 VP and 1 gold more for each."),
        ("shipwrights", "Until the era ends: pay 1 gold less to upgrade a ship."),
    ],
)
def test_a_cards_text_is_made_from_its_effect(card, text):
    assert card_text(scene().rules.numbers.cards[card]) == text
