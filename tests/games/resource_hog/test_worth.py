"""Worked positions in which walls, roads, smiths, the metal mine and a knight pay."""

from games import bots
from games.resource_hog import battle_odds, leave_alone
from games.resource_hog.odds import prospect
from tests.games.resource_hog.positions import area, goods, offered, only, player, scene

LARDER = {"cheese": 60, "salt_meat": 60}


def until(game, step, year, seat=0):
    """Everybody passes."""
    while (game.state.step, game.state.year, game.to_move) != (step, year, seat):
        game.play(game.moves()[-1])
    return game


def test_a_manor_turns_a_likely_loss_of_a_village_into_a_likely_hold():
    """For one idle peasant and 4 fuel, and the greedy bot sees it."""
    village = {"owner": 0, "peasants": 3, "goods": only(fuel=4, **LARDER)}
    sides = {"ana": {"nobles": {"ashwood": 1}}, "rui": {"nobles": {"ashwood": 2}}}
    chances = []
    for bot in (bots.new("greedy:steward", walls=0), bots.new("greedy:steward")):
        game = scene(
            "peasants",
            year=9,
            played="all",
            ashwood=village,
            gull={"peasants": 0, "jobs": {}, "goods": LARDER},
            **sides,
        )
        until(bots.play_out(game, bot, turns=1), "food", 9)
        raid = scene(
            "nobles",
            to_move=1,
            ashwood={key: area(game, "ashwood")[key] for key in ("owner", "peasants", "buildings")},
            **sides,
        )
        chances.append(prospect(raid.state, offered(raid, "fight")[0]).odds.attacker)
    assert chances == [battle_odds(2, 1, 0, 3).attacker, battle_odds(2, 1, 1, 3).attacker]
    assert chances[0] > 0.6 > 0.4 > chances[1]


def test_roads_pay_for_themselves_in_five_years():
    """Ashwood sells 4 fuel a year at home. Two roads take 2 fuel, worth 8 gold, and save 2 gold a year."""

    def gold(*building):
        forest = {"owner": 0, "peasants": 1, "goods": only(fuel=31, **LARDER)}
        game = scene("peasants", *building, played="all", ashwood=forest, gull={"goods": LARDER})
        for year in range(2, 7):
            until(game, "trade", year).play("at ashwood", "sell fuel 4 to gull")
        return player(game)["gold"]

    assert gold("build road", "at ashwood", "build road") - gold() == 5 * 2


def test_two_smiths_double_the_gold_spent_on_metal():
    game = scene(
        "trade", "buy metal 2", played=["nobles 0", "peasants 1", "nobles 1", "trade 1"], gull={"goods": {"fuel": 9}}
    )
    game.play("done", "work smith 2")
    until(game, "trade", 2).play("sell arms 2")
    assert player(game)["gold"] == 30 - (12 + 12) + (30 + 30)


def test_the_metal_mine_turns_idle_hands_into_points():
    """Four who have nothing else to do in year 9 earn 4 points, and the trader bot sees it."""
    camp = {"owner": 0, "peasants": 4, "goods": only(fuel=3, **LARDER)}

    def start():
        return scene("peasants", year=9, played="all", open="crater", crater=camp, gull={"goods": LARDER})

    game = start()
    game.play("build mine", "work mine 3")
    until(game, "trade", 10).play("at crater", "sell metal 6 to gull")
    assert player(game)["gold"] == 30 + (12 + 12 + 9 + 9 + 9 + 9) - 6 * 2
    assert game.score_sheet()[0][3].points == 3 + 4
    game = scene("peasants", year=7, played="all", crater=camp | {"peasants": 6})
    assert goods(bots.play_out(game, "greedy:trader", turns=1), "crater")["metal"] >= 2


def test_a_late_knight_takes_a_village_while_the_others_keep_guard():
    """It costs 3 points of gold and a peasant. The village is 2 points, and its 8 peasants grow to 12."""
    village = {"owner": 0, "peasants": 4, "goods": LARDER}
    land = {"ashwood": village, "birchwood": village, "hazelwood": village | {"owner": 1, "peasants": 8}}
    guards, home = {"nobles": {"ashwood": 1, "birchwood": 1}}, {"peasants": 12, "goods": LARDER}
    start = {"year": 9, "played": ["nobles 0", "peasants 1", "nobles 1", "trade 1"], "ana": guards, "gull": home}
    peace, war = scene("trade", **start, **land), scene("trade", "buy arms 1", "done", "work knight", **start, **land)
    until(war, "nobles", 10).play("march gull hazelwood")
    assert leave_alone(war).scores()[0] - leave_alone(peace).scores()[0] == 2 + 12 - 3 - 1
