"""The peasants action."""

import pytest

from tests.games.resource_hog.positions import area, goods, offered, refusal, scene

MINE = {"owner": 0}


def test_the_home_offers_its_jobs_and_buildings():
    game = scene("peasants")
    jobs = ["farm", "herd", "clear", "hunt", "catch", "smith", "knight", "fish east", "fish west"]
    assert offered(game, "work") == [f"work {job}" for job in jobs]
    assert offered(game, "build") == ["build road", "build head", "build motte"]
    assert offered(game, "walk", "take", "at") == []


@pytest.mark.parametrize(
    ("changes", "move", "rule", "reason"),
    [
        ({"fields": 2}, "work herd", "work.fields", "Gull Cape has 2 fields, and farmers and herders leave none free."),
        ({"woodland": 0}, "work clear", "work.clear", "Gull Cape has no woodland left to fell."),
        ({"game": 0}, "work hunt", "work.hunt", "Gull Cape has no game left."),
        ({}, "work mine", "work.mine", "Gull Cape has no deposit to dig."),
        ({}, "work fish lake", "land.areas", "Nobody can fish in the lake from Gull Cape."),
        ({"buildings": []}, "work knight", "work.knight", "A noble is made at a manor, and Gull Cape has none."),
        (
            {"jobs": {"knight": 1}},
            "work knight",
            "work.knight",
            "Gull Cape already has a squire waiting to be knighted.",
        ),
        ({"peasants": 6}, "work smith", "peasants.allocate", "Nobody in Gull Cape is idle. Rest a worker first."),
        ({}, "build harbour", "work.site", "Gull Cape already has its harbour."),
        ({}, "build mine", "work.site", "A mine needs a deposit, and Gull Cape has none."),
        ({}, "build castle", "work.build", "A castle is built onto a motte, and Gull Cape has none."),
        ({}, "rest smith", "peasants.jobs", "Gull Cape has no smith."),
        ({}, "walk ashwood", "peasants.move", "Peasants keep to their lord's land, and Ana doesn't own Ashwood."),
        ({}, "take fish", "land.goods", "Fresh fish spoils too soon to be carried or traded."),
        ({}, "at seal", "land.contents", "Ana doesn't own Seal Cape."),
    ],
)
def test_refusals(changes, move, rule, reason):
    assert refusal(scene("peasants", gull=changes), move) == (rule, reason)


def test_an_empty_sea_takes_no_fisher():
    assert refusal(scene("peasants", seas={"east": 0}), "work fish east")[1] == "No fish are left in East Sea."


def test_a_building_takes_a_whole_crew_and_a_head_is_begun_once_a_year():
    assert "takes a crew of 2, and Gull Cape has 1 idle" in refusal(scene("peasants", "work farm"), "build head")[1]
    game = scene("peasants", "build head", gull={"peasants": 12, "heads": 3})
    assert game.state.idle(game.state.open) == 4
    assert refusal(game, "build head")[0] == "work.site"


def test_a_harbour_needs_a_sea_but_a_miner_needs_no_mine_yet():
    game = scene("peasants", "at crater", "work mine", crater=MINE | {"peasants": 3})
    assert refusal(game, "build harbour") == ("work.site", "A harbour needs a sea, and Crater is on no coast.")


def test_a_peasant_is_allocated_once_but_a_rested_one_may_take_another_job():
    game = scene("peasants", "work smith", "work hunt", "rest hunt", "work clear")
    assert refusal(game, "rest smith")[0] == refusal(game, "rest hunt")[0] == "peasants.allocate"
    assert area(game)["order"] == ["farm", "farm", "clear", "fish east", "fish west", "smith", "hunt", "clear"]


def test_resting_gives_up_the_latest_old_place_in_the_queue():
    jobs = {"jobs": {"fish east": 2}}
    game = scene("peasants", gull=jobs, seal=jobs, queues={"east": ["gull", "seal", "gull", "seal"]})
    game.play("work fish east", "rest fish east")
    assert game.position()["queues"]["east"] == ["gull", "seal", "seal", "gull"]


def test_peasants_walk_only_through_their_lords_land():
    game = scene("peasants", ashwood=MINE, crater=MINE, elmwood=MINE)
    assert offered(game, "walk") == ["walk crater", "walk ashwood", "walk elmwood"]
    game = scene("peasants", ashwood=MINE, crater={"owner": 1}, elmwood=MINE)
    assert refusal(game, "walk elmwood")[1] == "Ana's land doesn't stretch from Gull Cape to Elmwood."


def test_a_walker_carries_two_goods_and_can_do_nothing_more():
    game = scene("peasants", "walk ashwood grain salt", ashwood=MINE)
    assert (area(game)["peasants"], area(game, "ashwood")["peasants"]) == (7, 1)
    assert goods(game, "ashwood") == {"grain": 1, "salt": 1, "fuel": 3}
    assert (goods(game)["grain"], goods(game)["salt"]) == (9, 5)
    assert refusal(game, "take grain")[0] == "peasants.move"
    game.play("at ashwood")
    assert game.moves() == ["done"]
    assert refusal(game, "work farm") == ("peasants.move", "The idle peasants in Ashwood have just walked there.")


@pytest.mark.parametrize("between", ["work farm", "at ashwood"])
def test_goods_are_taken_straight_after_the_walk_or_not_at_all(between):
    game = scene("peasants", "walk ashwood", ashwood=MINE)
    assert offered(game, "take") == ["take grain", "take salt_fish", "take fuel", "take salt"]
    game.play(between)
    assert offered(game, "take") == []


def test_an_area_is_not_opened_twice_without_a_move_between():
    settled = MINE | {"peasants": 1}
    game = scene("peasants", "at ashwood", "at birchwood", ashwood=settled, birchwood=settled, crater=MINE)
    assert offered(game, "at") == []
    assert refusal(game, "at crater") == ("actions.open", "Crater has no peasants.")
    game.play("work hunt")
    assert offered(game, "at") == ["at ashwood", "at gull"]


def test_the_quota_counts_a_players_fishers_in_all_their_areas():
    shore = {"ashwood": MINE | {"peasants": 2}, "crater": MINE | {"peasants": 2}}
    game = scene("peasants", "at ashwood", variants="quota", **shore)
    assert refusal(game, "work fish west") == (
        "variant.quota",
        "The quota in West Sea is 1 fisher a player, and Ana has 1.",
    )
    game.play("at crater", "work fish lake 2")
    game = scene(
        "peasants", "at ashwood", "work fish west", variants="quota", house_rules={"quota.fishers": 2}, **shore
    )
    assert refusal(game, "work fish west")[0] == "variant.quota"
