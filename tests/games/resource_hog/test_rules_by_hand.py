"""Examples of the rules, worked out by hand."""

import pytest

from games.resource_hog.frames import frames
from tests.games.resource_hog.positions import area, goods, only, player, rolled, said, scene, table, worked


def next_year(game):
    year = game.state.year
    while game.state.year == year:
        game.play(game.moves()[-1])


@pytest.mark.parametrize(("stock", "grown"), [(0, 0), (4, 5), (5, 7), (8, 10), (9, 12), (11, 12)])
def test_a_stock_grows_by_its_size(stock, grown):
    game = scene("food", "done", year=2, seas={"east": stock}, crater={"game": stock})
    assert game.state.seas["east"] == area(game, "crater")["game"] == grown


@pytest.mark.parametrize(
    ("fishers", "stocks", "caught"),
    [(3, [(12, 9)] * 4, 12), (5, [(12, 7), (9, 4), (5, 0), (0, 0)], 15)],
)
def test_three_fishers_can_go_on_for_ever_and_five_cannot(fishers, stocks, caught):
    home = {"jobs": {"fish east": fishers}, "goods": {"grain": 200, "cheese": 200, "fuel": 99}}
    game, seen = scene("peasants", gull=home, seal=home | {"jobs": {}}), []
    for _ in stocks:
        before = game.state.seas["east"]
        while game.state.step != "food":
            game.play("done")
        seen.append((before, game.state.seas["east"]))
        next_year(game)
    assert seen == stocks
    assert sum(before - after for before, after in seen) == caught


@pytest.mark.parametrize(("herders", "harvest"), [(0, "5 + 5 + 4 + 2 = 16"), (1, "4 + 4 + 4 + 2 = 14")])
def test_a_third_fallow_lets_a_field_hold_five(herders, harvest):
    game = worked(gull={"fields": 6, "markers": [4, 4, 2], "jobs": {"farm": 4, "herd": herders}})
    assert f"Gull Cape harvests {harvest} grain." in said(game, "work.harvest")
    assert goods(game) == {"grain": int(harvest[-2:])}


def test_seven_cattle_with_a_herder_and_a_catcher():
    game = worked(gull={"jobs": {"herd": 1, "catch": 1}, "goods": only(cattle=7)})
    assert goods(game) == {"cattle": 6, "dairy": 4}
    next_year(game)
    assert goods(game)["cattle"] == 8


def test_five_foods_take_three_salt():
    game = table("preserve fish 3", "preserve meat 2", peasants=0, fish=3, meat=2, salt=4)
    assert goods(game) == {"salt_fish": 3, "salt_meat": 2, "salt": 1}


@pytest.mark.parametrize(("fuel", "salt"), [(3, 0), (2, 1)])
def test_eleven_to_cook_take_three_fuel_or_two_and_a_salt(fuel, salt):
    game = table("done", peasants=6, nobles=1, grain=7, fish=4, cheese=2, fuel=fuel, salt=salt)
    assert said(game, "food.feed") == ["Gull Cape has fed everyone: 6 peasants and 1 noble."]
    assert goods(game) == {}
    assert said(game, "food.preserve") == ["Gull Cape preserves 1 fish with 1 salt."] * salt


def test_the_default_plan():
    game = table("done", peasants=5, nobles=1, grain=6, meat=3, fish=7, salt=2, fuel=3)
    assert said(game, "food.plan") == ["By the default plan, Gull Cape eats 6 grain, 3 meat and 2 fish."]
    assert said(game, "food.spoil") == ["Gull Cape throws away 1 fish, gone bad."]
    assert goods(game) == {"salt_fish": 4}


@pytest.mark.parametrize(("grain", "fed"), [(5, (1, 2, 0, 2)), (8, (1, 2, 2, 1))])
def test_who_starves_by_default(grain, fed):
    game = table("done", peasants=5, nobles=1, grain=grain, fish=2, fuel=2)
    meals = frames(game)[0].state.areas["gull"].meals
    assert (meals.nobles, meals.proper, meals.one_type, meals.one_food) == fed
    if grain == 5:
        game.play("refuge ashwood")
    assert area(game, "ashwood")["peasants"] == (grain == 5)
    assert area(game)["growth"] == 0


def test_one_food_is_deadly_on_two_and_one_type_on_one():
    game = table(peasants=5, nobles=1, grain=8, fish=2, fuel=2)
    assert [area(rolled(game, "done", *dice)[0])["peasants"] for dice in [(3, 2, 2), (2, 2, 2), (3, 1, 1)]] == [5, 4, 3]


@pytest.mark.parametrize(("peasants", "markers"), [(7, 2), (11, 1)])
def test_two_are_born_and_a_marker_stays(peasants, markers):
    game = table("done", peasants=peasants, cheese=11, salt_meat=11, gull={"growth": markers})
    assert (area(game)["peasants"], area(game)["growth"]) == (peasants + 2, 1)


def test_salt_fish_goes_by_road_to_a_rivals_harbour():
    road = {"buildings": ["road"]}
    ashwood = road | {"owner": 0, "goods": {"salt_fish": 5}}
    game = scene("trade", seats=3, open="ashwood", ashwood=ashwood, crater=road, deerwood=road, played="all")
    game.play("sell salt_fish 5 to puffin")
    assert [entry.text for entry in game.history()[-1].entries] == [
        "Ana carries 5 salt fish from Ashwood to Puffin Cape, by way of Crater and Deerwood, for 3 + 3 + 5 = 11 gold.",
        "Rui takes a toll of 3 gold on 5 goods.",
        "Ana sells 5 salt fish at Puffin Cape for 6 + 6 + 5 + 5 + 5 = 27 gold.",
        "Ana now has 30 + 13 = 43 gold.",
    ]
    assert (player(game)["gold"], player(game, 1)["gold"], game.state.market["salt_fish"]) == (43, 33, 15)
    next_year(game)
    assert game.state.market["salt_fish"] == 11
