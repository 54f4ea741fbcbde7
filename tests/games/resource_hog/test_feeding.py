"""Events 12 to 18."""

from collections import Counter
from random import Random

import pytest

import games
from games.resource_hog import food_plan
from games.resource_hog.pieces import FOODS
from tests.games.resource_hog.positions import area, goods, offered, only, player, refusal, rolled, said, scene, table

TYPE = {"cheese": "dairy", "salt_meat": "meat", "salt_fish": "fish"}


def test_fuel_is_paid_for_the_first_and_the_sixth_cooked_food():
    game, left = table(peasants=9, grain=9, cheese=9, fuel=2), []
    for _ in range(7):
        game.play("serve cheese grain")
        left.append(goods(game).get("fuel", 0))
    assert left == [1, 1, 1, 1, 1, 0, 0]


def test_nothing_is_eaten_raw():
    game = table(peasants=2, grain=4, fish=1, salt_fish=1)
    assert offered(game, "serve") == ["serve salt_fish"]
    assert refusal(game, "serve grain fish") == (
        "food.fuel",
        "That meal has 2 foods to cook, and the fuel in Gull Cape will cook no more.",
    )


def test_preserving_keeps_the_type():
    game = table("serve fish salt_fish", peasants=1, fish=1, salt_fish=1, fuel=1)
    assert said(game, "food.feed") == [
        "A peasant in Gull Cape eats fish and salt fish, which is only one type of food."
    ]


def test_the_plan_uses_up_what_is_left_of_the_last_salt_and_fuel():
    game = table("preserve meat", "serve grain meat", "done", peasants=2, grain=2, meat=4, salt=1, fuel=1)
    assert goods(game) == {"salt_meat": 2}


def test_the_plan_never_slaughters_but_the_player_may():
    assert goods(table("done", peasants=1, salt_fish=1, cattle=1, fuel=1)) == {"cattle": 2, "fuel": 1}
    game = table("slaughter", "done", peasants=1, salt_fish=1, cattle=1, fuel=1)
    assert (goods(game), area(game)["growth"]) == ({}, 1)


def test_a_closed_area_is_left_as_it_stands():
    game = table("serve grain cheese", "close", peasants=2, grain=5, cheese=5, fuel=1, fish=2, salt=1)
    assert game.moves() == ["done"]
    game.play("done", "refuge birchwood")
    assert goods(game) == {"grain": 4, "cheese": 4, "salt": 1}
    assert (area(game)["peasants"], area(game, "birchwood")["peasants"]) == (1, 1)


def test_nobles_eat_at_home_wherever_they_stand():
    colony = {"owner": 0, "goods": {"cheese": 3}}
    game = scene("food", "at ashwood", ashwood=colony, ana={"nobles": {"ashwood": 2}})
    assert refusal(game, "noble cheese") == ("land.home", "Ana's nobles all eat at home, in Gull Cape.")


def test_the_player_picks_which_unfed_noble_goes_and_the_home_does_not_grow():
    nobles = {"nobles": {"gull": 1, "crater": 1, "seal": 1}}
    game = table("serve cheese salt_meat", "done", peasants=1, cheese=2, salt_meat=1, ana=nobles)
    assert (game.to_move, game.moves()) == (0, ["lose crater", "lose gull", "lose seal"])
    game.play("lose gull", "lose seal")
    assert (player(game)["nobles"], area(game)["growth"], game.state.year) == ({"crater": 1}, 0, 3)


def test_nobles_in_one_area_are_lost_without_a_question():
    game = table("done", peasants=0, nobles=3, cheese=1)
    assert (player(game)["nobles"], game.state.year) == ({"gull": 1}, 3)


def test_the_next_seat_picks_among_the_nearest_refuges():
    game = table("done", peasants=3)
    assert (game.to_move, game.moves()) == (1, ["refuge ashwood", "refuge birchwood"])
    assert refusal(game, "refuge seal")[0] == "starve.leave"


def test_newcomers_arrive_idle_and_count_towards_growth():
    hungry = {"peasants": 3, "jobs": {"farm": 2}, "goods": only()}
    game = scene("food", "done", year=2, gull=hungry, ashwood={"owner": 0}, birchwood={"owner": 1, "growth": 1})
    assert [area(game, "birchwood")[key] for key in ("peasants", "growth", "order")] == [4, 0, []]
    assert area(game)["order"] == []


def test_an_area_loses_the_idle_first_and_then_the_latest_allocated():
    jobs = {"jobs": {"farm": 1, "fish east": 1, "hunt": 1}, "order": ["hunt", "farm", "fish east"]}
    after, words = rolled(table(peasants=4, cheese=4, gull=jobs), "done", 1, 2, 3, 4)
    assert area(after)["order"] == ["hunt", "farm"]
    assert after.position()["queues"]["east"] == ["seal"]
    assert "Gull Cape rolls 1, 2, 3 and 4 for 4 peasants with half a meal. At 2 or less, that is 2 deaths." in words


@pytest.mark.parametrize(("herd", "grown"), [(0, 0), (1, 2), (4, 5), (5, 7), (20, 22)])
def test_cattle_breed(herd, grown):
    assert area(table("done", peasants=0, cattle=herd))["goods"]["cattle"] == grown


def test_the_starting_jobs_feed_everyone_for_four_years():
    game, hungry = games.new("resource_hog", 3, seed=5), []
    while game.state.year < 6:
        year = game.state.year
        game.play("done")
        hungry += [year for text in said(game, "food.feed") if "hunger" in text]
    assert hungry == [5, 5, 5]


def by_the_book(stock, peasants, nobles):
    """The default plan's steps 1 and 2, one food at a time."""

    def pick(picked, count, most_of_a_type=99):
        for _ in range(count):
            for food in FOODS:
                trial = [*picked, food]
                grain, raw = trial.count("grain"), sum(each not in TYPE for each in trial)
                types = Counter(TYPE.get(each, each) for each in trial)
                cookable = grain <= 5 * stock["fuel"] and raw <= 5 * stock["fuel"] + 2 * stock["salt"]
                if trial.count(food) <= stock[food] and cookable and max(types.values()) <= most_of_a_type:
                    picked = trial
                    break
        return picked

    for proper in range(peasants, -1, -1):
        first = pick([], 2 * proper, proper)
        if len(first) == 2 * proper and len(picked := pick(first, nobles)) == 2 * proper + nobles:
            break
    else:
        picked = pick([], nobles)
    everything, rest = pick(picked, 2 * (peasants - proper)), peasants - proper
    plates = [everything[len(picked) :][diner::rest] for diner in range(rest)]
    kinds = Counter((len(plate), len({TYPE.get(food, food) for food in plate})) for plate in plates)
    return Counter(everything), (len(picked) - 2 * proper, proper + kinds[2, 2], kinds[2, 1], kinds[1, 1])


def test_the_plan_agrees_with_picking_one_food_at_a_time():
    rng, state = Random(1), table(peasants=0).state.copy()
    home, seen = state.areas["gull"], set()
    for _ in range(600):
        home.goods |= {good: rng.choice([0, 0, rng.randrange(9)]) for good in FOODS}
        home.goods |= {"fuel": rng.randrange(4), "salt": rng.randrange(3)}
        home.peasants, home.nobles[0] = rng.randrange(9), rng.randrange(4)
        foods, meals = food_plan.menu(state, home)
        assert (Counter(foods), meals[:4]) == by_the_book(home.goods, home.peasants, home.nobles[0])
        seen.add(tuple(map(bool, meals[:4])))
    assert len(seen) >= 10
