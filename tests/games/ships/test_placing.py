"""Placing and upgrading ships, and what their pieces give."""

import pytest

from tests.games.ships.positions import ana, goods, ledger, offered, refusal, rui, scene, step, vp

FED = {"goods": {"food": 1}}
AREA_2_BOXES = [
    *("miletus oil", "miletus cloth", "miletus wine", "knossos wine", "knossos oil"),
    *("tyre food", "tyre cloth", "tyre metal", "alexandria food", "alexandria cloth"),
]


def test_the_first_ship_goes_into_age_1():
    game = scene("place with cube", ana={"navigation": 9})
    assert game.moves() == ["merchant 1"]
    assert refusal(game, "merchant 2") == (
        "place.age",
        "Age 2 can be entered only while age 1 holds a ship, and it holds none.",
    )


def test_the_leading_age_is_the_highest_and_not_the_fullest():
    game = scene("place with cube", ana={"navigation": 9, **FED}, rui={"merchants": [2, 2, 2, 3]})
    assert game.moves() == ["merchant 3", "warship 3", "merchant 4", "warship 4"]
    assert refusal(game, "merchant 2")[1] == "The leading age is 3. Only an upgrade can bring a ship into age 2."
    assert refusal(game, "merchant 5")[1] == "The leading age is 3, so a new ship goes into age 3 or 4."


def test_an_emptied_age_still_leads_and_costs_nothing():
    game = scene("place with cube", ana={"merchants": [2], "navigation": 9}, age=3)
    assert game.moves() == ["merchant 3"]
    game.play("merchant 3", "trade tyre cloth")
    assert (ana(game)["navigation"], vp(ana(game))) == (9, 5)


def test_a_ship_needs_a_spare_counter_of_its_era():
    assert refusal(scene(ana={"merchants": [3] * 6}), "place with cube") == (
        "place.age",
        "All of Ana's 6 galley ships are on the track, so there is none to put into age 3.",
    )
    assert scene("place with cube", ana={"merchants": [4] * 6}).moves() == ["merchant 5"]


def test_a_ship_needs_its_piece():
    assert refusal(scene(ana={"cubes": 0}), "place with cube") == (
        "place.possible",
        "A merchant ship needs a cube from stock, and Ana's stock is empty. A readied cube is not in stock."
        " A warship needs 1 food, and Ana has none.",
    )
    game = scene("place with cube", ana={"warehouse": 10, "bank": 11, **FED})
    assert refusal(game, "warship 1") == ("place.warship", "A warship needs a disc, and all of Ana's are on the map.")


def test_a_ship_needs_a_space():
    game = scene(rui={"trades": AREA_2_BOXES}, ana={"navigation": 3})
    assert refusal(game, "place with cube")[1].startswith(
        "Area 2 has no trade box that Ana can fill. Opening area 3 costs 4 navigation, and Ana has 3 navigation."
    )
    game = scene("place with cube", "merchant 1", rui={"trades": AREA_2_BOXES}, ana={"navigation": 4})
    assert {move.args[0] for move in game.moves()} == {"syracuse", "carthage", "rome", "massalia"}


def test_a_box_or_city_takes_one_piece():
    game = scene("place with cube", "merchant 1", rui={"trades": ["tyre food"], "cities": ["tyre"]}, ana=FED)
    assert refusal(game, "trade tyre food") == ("place.merchant", "Rui already filled the food box of Tyre.")
    assert refusal(game, "trade tyre wine") == ("place.merchant", "Tyre has no wine box, only food, cloth and metal.")
    assert refusal(game, "city miletus 1")[0] == "place.merchant"
    game.undo()
    game.play("warship 1")
    assert refusal(game, "city tyre 1") == ("place.warship", "Rui already filled the city of Tyre.")
    assert refusal(game, "city tyre 2") == ("place.warship", "Tyre has 1 city.")


@pytest.mark.parametrize(("taken", "is_open"), [(1, True), (2, False)])
def test_twin_boxes_take_a_cube_each(taken, is_open):
    game = scene("place with cube", "merchant 1", rui={"trades": ["calicut cloth"] * taken})
    assert ("trade calicut cloth" in game.moves()) == is_open


@pytest.mark.parametrize(
    ("box", "gained"),
    [
        ("tyre food", {"food": 2}),
        ("tyre metal", {"metal": 1}),
        ("tyre cloth", {"cloth": 1}),
        ("knossos wine", {"wine": 1}),
    ],
)
def test_what_a_box_gives(box, gained):
    me = ana(scene("place with cube", "merchant 1", f"trade {box}"))
    assert (goods(me), me["cubes"], me["trades"]) == (gained, 6, [box])


def test_south_america_gives_gold_and_industry_adds_nothing_to_gold_or_spice():
    game = scene("place with cube", "merchant 1", "trade south_america gold", ana={"industry": 1, "bank": 3}, area=5)
    assert (ana(game)["gold"], step(game)) == (2, None)
    game.play("place with cube", "merchant 1", "trade veracruz spice")
    assert (ana(game)["gold"], ana(game)["industry"], step(game)) == (3, 1, None)


@pytest.mark.parametrize(("answer", "food", "spent"), [("yes", 3, 1), ("no", 2, 0)])
def test_industry_adds_one_good(answer, food, spent):
    game = scene("place with cube", "merchant 1", "trade tyre food", f"industry {answer}", ana={"industry": 2})
    me = ana(game)
    assert (goods(me), me["spent_industry"], me["industry"], step(game)) == ({"food": food}, spent, 2 - spent, None)


def test_the_pool_gives_only_what_it_has():
    rules, hoard = {"pool.food": 3}, {"goods": {"food": 2}}
    game = scene("place with cube", "merchant 1", "trade tyre food", ana={"industry": 1}, rui=hoard, house_rules=rules)
    assert (goods(ana(game)), step(game)) == ({"food": 1}, None)
    assert ledger(game)[-1] == ("setup.pool", "The pool has 1 food, so Ana goes without 1.")


def test_the_pool_runs_out_of_cubes_and_industry():
    game = scene("place with cube", "warship 1", "city alexandria 1", "disc bank", ana={"cubes": 17, **FED})
    assert ana(game)["cubes"] == 18
    game = scene("place with cube", "warship 1", "city tyre 1", "disc bank", ana=FED, rui={"spent_industry": 13})
    assert (ana(game)["industry"], ana(game)["free"]) == (0, 3)


def test_spice_needs_two_cubes():
    game = scene("place with cube", "merchant 1", ana={"cubes": 1}, area=3)
    assert refusal(game, "trade rome spice") == ("trade.spice", "A spice box takes 2 cubes from stock, and Ana has 1.")


@pytest.mark.parametrize(
    ("city", "area", "gains"),
    [
        ("miletus 1", 2, {"gold": 1}),
        ("tyre 1", 2, {"industry": 1, "free": 3}),
        ("syracuse 1", 3, {"navigation": 2}),
        ("rome 1", 3, {"cubes": 9}),
    ],
)
def test_what_a_city_gives(city, area, gains):
    me = ana(scene("place with cube", "warship 1", f"city {city}", "disc bank", ana=FED, area=area))
    assert {key: me[key] for key in gains} == gains
    assert (me["bank"], me["warehouse"], me["cities"], goods(me)) == (3, 3, [city], {})


def test_a_bank_space_opens_in_time_for_the_citys_gold():
    game = scene("place with cube", "warship 1", "city miletus 1", "disc bank", ana={"gold": 2, **FED})
    assert (ana(game)["gold"], step(game)) == (3, None)


def test_an_emptied_store_has_no_disc():
    game = scene("place with cube", "warship 1", "city tyre 1", ana={"warehouse": 10, **FED})
    assert game.moves() == ["disc bank"]
    assert refusal(game, "disc warehouse")[0] == "place.warship"


def test_too_many_goods_go_back_old_or_new_before_any_is_exchanged():
    game = scene("place with cube", "merchant 1", "trade tyre food", ana={"goods": {"oil": 1, "cloth": 2}})
    assert game.moves() == ["discard food", "discard oil", "discard cloth"]
    assert refusal(game, "navigation with oil")[0] == "store.warehouse"
    assert refusal(game, "discard wine")[1] == "Ana has no wine, only 2 food, 1 oil and 2 cloth."
    game.play("discard oil", "discard food")
    assert (goods(ana(game)), step(game)) == ({"food": 1, "cloth": 2}, None)


def test_an_upgrade_moves_one_age_changes_role_and_places_a_piece():
    game = scene(
        "upgrade with cube", "ship 1 merchant", ana={"merchants": [1], "gold": 1, **FED}, rui={"warships": [3]}
    )
    assert game.moves() == ["merchant 2", "warship 2"]
    assert refusal(game, "warship 3")[0] == "upgrade.step"
    game.play("warship 2", "city knossos 1", "disc bank")
    assert (ana(game)["merchants"], ana(game)["warships"], ana(game)["cities"]) == ([], [2], ["knossos 1"])


def test_an_upgrade_counts_itself_in_the_discount_and_escapes_its_old_age():
    fleet = {"merchants": [2, 2], "gold": 1, "navigation": 3}
    game = scene("upgrade with cube", "ship 2 merchant", "merchant 3", "trade tyre cloth", ana=fleet)
    assert (ana(game)["navigation"], ana(game)["vp"]["ages"], ana(game)["merchants"]) == (0, 3, [2, 3])
    assert ("age.cost", "Opening age 3 costs 5 − 2 ships = 3 navigation.") in ledger(game)


def test_only_ships_that_can_move_up_are_offered():
    game = scene("upgrade with cube", ana={"merchants": [1, 2], "gold": 1})
    assert game.moves() == ["ship 1 merchant"]
    assert refusal(game, "ship 2 merchant") == (
        "age.cost",
        "Opening age 3 costs 5 − 1 ship = 4 navigation, and Ana has 0 navigation.",
    )
    assert refusal(scene(ana={"gold": 1}), "upgrade with cube")[0] == "upgrade.step"


def test_within_an_era_an_upgrade_needs_no_spare_ship():
    game = scene(
        "upgrade with cube",
        "ship 1 merchant",
        "merchant 2",
        "trade tyre cloth",
        ana={"merchants": [1] + [2] * 5, "gold": 1},
    )
    assert ana(game)["merchants"] == [2] * 6


@pytest.mark.parametrize(("sail_ships", "afterwards"), [(5, 6), (6, 6)])
def test_across_an_era_the_piece_is_placed_even_without_a_spare_ship(sail_ships, afterwards):
    fleet = {"merchants": [4] + [5] * sail_ships, "gold": 1}
    game = scene("upgrade with cube", "ship 4 merchant", "merchant 5", "trade tyre cloth", ana=fleet)
    assert (ana(game)["merchants"], goods(ana(game))) == ([5] * afterwards, {"cloth": 1})
    assert ledger(game)[0][0] == "upgrade.era"


def test_age_11_is_the_last():
    game = scene(ana={"merchants": [11], "gold": 1, "navigation": 20})
    assert refusal(game, "upgrade with cube")[0] == "upgrade.era"
    game.play("place with cube")
    assert offered(game, "merchant") == ["merchant 11"]


def test_the_order_of_a_placing():
    me = {"merchants": [1, 2], "trades": ["tyre food"], "navigation": 8, "cards": ["tribute"], **FED}
    game = scene("place with cube", "warship 3", "city rome 2", "disc bank", ana=me, rui={"trades": ["tyre cloth"]})
    assert [rule for rule, _ in ledger(game)] == [
        *("age.cost", "area.cost", "place.order", "age.bonus", "age.obsolete", "area.order"),
        *("place.warship", "city.benefits", "card.lasting", "area.score", "area.score"),
    ]
    assert (vp(ana(game)), vp(rui(game))) == (5 + 3 - 1 + 2 + 1 + 2, 5 + 2)
