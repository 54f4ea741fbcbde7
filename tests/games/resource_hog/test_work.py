"""Events 3 to 11."""

import pytest

from tests.games.resource_hog.positions import area, goods, only, player, said, worked


def colony(peasants=8, **changes):
    return {"owner": 0, "peasants": peasants, "goods": only()} | changes


def test_woodcutters_make_fuel_and_fields_until_the_woodland_is_gone():
    game = worked(gull={"woodland": 2, "jobs": {"clear": 3}})
    assert goods(game) == {"fuel": 10}
    assert [area(game)[key] for key in ("woodland", "fields", "order")] == [0, 6, []]


def test_this_years_timber_builds_a_head_for_the_owner():
    game = worked(gull={"crews": ["head"], "jobs": {"clear": 2}, "goods": only(salt_fish=8)})
    assert (area(game)["heads"], area(game)["crews"], goods(game)) == ([0], [], {"fuel": 3, "salt_fish": 1})
    assert game.score_sheet()[0][0] == ("heads", "1 × 15", 15)


def test_short_goods_go_to_the_earlier_building_and_a_failure_uses_none():
    crews = {"crews": ["motte", "head", "road"], "jobs": {}}
    game = worked(gull=crews | {"goods": only(fuel=7, salt_fish=7)})
    assert area(game)["buildings"] == ["road", "harbour", "manor", "motte"]
    assert goods(game) == {"fuel": 2, "salt_fish": 7}
    assert said(game, "work.site") == ["Gull Cape is short of 1 fuel, so its stone head is not built."]


def test_coal_comes_too_late_for_the_builders():
    pit = colony(buildings=["mine"], jobs={"mine": 1}, crews=["road"])
    game = worked(deerwood=pit)
    assert (area(game, "deerwood")["buildings"], goods(game, "deerwood")) == (["mine"], {"fuel": 5})


@pytest.mark.parametrize(
    ("id", "made"), [("ashwood", {"salt": 10}), ("deerwood", {"fuel": 10}), ("crater", {"metal": 4})]
)
def test_a_mine_is_worked_in_the_year_it_is_built(id, made):
    game = worked(**{id: colony(deposit=2, crews=["mine"], jobs={"mine": 3}, goods=only(fuel=2))})
    assert (goods(game, id), area(game, id)["deposit"], area(game, id)["order"]) == (made, 0, [])


def test_miners_without_a_mine_keep_their_jobs_and_dig_nothing():
    game = worked(ashwood=colony(jobs={"mine": 1}))
    assert (goods(game, "ashwood"), area(game, "ashwood")["order"]) == ({}, ["mine"])


def test_ore_becomes_arms_and_a_noble_in_one_year():
    jobs = {"knight": 1, "smith": 3, "mine": 1}
    game = worked(crater=colony(buildings=["mine", "manor"], jobs=jobs, goods=only(fuel=9)))
    assert goods(game, "crater") == {"fuel": 5, "arms": 1}
    assert player(game)["nobles"] == {"crater": 1, "gull": 2}
    assert (area(game, "crater")["peasants"], area(game, "crater")["jobs"]["knight"]) == (7, 0)


def test_a_squire_without_arms_waits():
    game = worked(gull={"jobs": {"knight": 1}})
    assert (area(game)["order"], player(game)["nobles"]) == (["knight"], {"gull": 2})


def test_a_harbour_adds_a_fish_at_sea():
    game = worked(
        gull={"jobs": {"fish west": 1}},
        ashwood=colony(jobs={"fish west": 1}),
        crater=colony(jobs={"fish lake": 2}),
    )
    assert [goods(game, id)["fish"] for id in ("gull", "ashwood", "crater")] == [5, 4, 8]
    assert (game.state.seas["west"], area(game, "crater")["lake"]) == (10, 6)


def test_the_longest_in_the_job_get_the_last_fish_and_then_all_are_idle():
    jobs = {"jobs": {"fish east": 2}}
    game = worked(gull=jobs, seal=jobs, seas={"east": 3}, queues={"east": ["seal", "gull", "seal", "gull"]})
    assert (goods(game)["fish"], goods(game, "seal")["fish"]) == (5, 10)
    assert area(game)["order"] == area(game, "seal")["order"] == game.position()["queues"]["east"] == []


@pytest.mark.parametrize(("stock", "meat"), [(10, 15), (9, 12)])
def test_rich_game_is_counted_before_the_hunt(stock, meat):
    assert goods(worked(crater=colony(game=stock, jobs={"hunt": 3})), "crater") == {"meat": meat}


@pytest.mark.parametrize(("order", "bag"), [(["catch", "hunt"], {"cattle": 2}), (["hunt", "catch"], {"meat": 4})])
def test_hunters_and_catchers_share_one_queue(order, bag):
    assert goods(worked(gull={"game": 1, "jobs": {"hunt": 1, "catch": 1}, "order": order})) == bag


def test_farmers_take_the_fullest_fields_and_the_rest_lose_their_markers():
    game = worked(gull={"markers": [2, 5, 4], "jobs": {"farm": 1}})
    assert (goods(game), area(game)["markers"]) == ({"grain": 5}, [5])


def test_a_field_of_five_drops_to_four_without_enough_fallow():
    assert area(worked(gull={"markers": [5, 5], "jobs": {"farm": 3}}))["markers"] == [4, 4, 2]


def test_a_field_cleared_this_year_counts_as_fallow():
    assert goods(worked(gull={"fields": 2, "jobs": {"farm": 2, "clear": 1}})) == {"grain": 10, "fuel": 5}


def test_nothing_happens_in_an_area_without_an_owner():
    game = worked(ashwood={"peasants": 4, "markers": [3], "goods": {"cattle": 5}})
    while game.state.year == 1:
        game.play(game.moves()[-1])
    assert (goods(game, "ashwood"), area(game, "ashwood")["markers"]) == ({"fuel": 3, "cattle": 5}, [3])
    assert area(game, "ashwood")["growth"] == 0
