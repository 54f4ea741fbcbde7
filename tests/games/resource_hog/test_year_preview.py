"""An area's forecast, the frames of a move, and the charts."""

from random import Random

import pytest

import games
from games import lab
from games.resource_hog.frames import frames
from games.resource_hog.judge.reasons import reason
from games.resource_hog.outlook import outlooks, sea_outlooks
from tests.games.resource_hog.positions import only, scene


def lines(**gull):
    return [line.text for line in outlooks(scene("peasants", gull=gull).state)["gull"].lines]


def test_the_first_year():
    game = scene("peasants")
    before, outlook = game.position(), outlooks(game.state)["gull"]
    assert outlook.made == {"grain": 10, "fuel": 5, "fish": 10, "meat": 4}
    assert (outlook.needed, outlook.food, outlook.born) == (18, 38, 2)
    assert outlook.lines == (("good", "grow.people", "Everyone will eat, and 2 peasants will be born"),)
    assert game.position() == before


@pytest.mark.parametrize(
    ("stores", "warning"),
    [
        (only(grain=9, cheese=7, salt_meat=7), "2 peasants will go hungry: no fuel"),
        (only(grain=10, cheese=8, fuel=1), "3 peasants will go hungry: too little fuel"),
        (only(cheese=8, salt_meat=8), "1 peasant will go hungry: 2 food short"),
        (only(cheese=30, salt_meat=5), "3 peasants will go hungry: too little of a second type of food"),
        (only(), "8 peasants will go hungry: no food"),
    ],
)
def test_hunger_has_its_cause(stores, warning):
    assert lines(jobs={}, goods=stores)[0] == warning


@pytest.mark.parametrize(
    ("gull", "warning"),
    [
        ({"crews": ["head"]}, "The stone head won't be built: 3 salt fish short"),
        ({"goods": {"cattle": 3}}, "3 cattle will be lost: too few herders"),
        ({"goods": {"salt": 1}}, "4 fish will spoil: no salt left"),
        ({"game": 1}, "The game will be hunted out for good"),
        ({"woodland": 1}, "The last woodland will be felled"),
        ({"jobs": {"smith": 1}}, "A smith will forge nothing: too little metal or fuel"),
        ({"jobs": {"knight": 1}}, "The squire will wait: no arms"),
    ],
)
def test_other_warnings(gull, warning):
    assert warning in lines(**gull)


def test_a_seas_outlook():
    assert sea_outlooks(scene("peasants", "work fish east 2").state)["east"] == (12, 4, 8, 10)


@pytest.mark.medium
def test_the_last_forecast_of_a_year_comes_true():
    rng, game, checked = Random(4), games.new("resource_hog", 3, seed=4), 0
    while game.state.year < 5:
        forecast, move = outlooks(game.state), rng.choice(game.moves())
        ends_the_actions = move == "done" and game.state.step in ("peasants", "trade") and not game.state.bag
        game.play(move)
        if ends_the_actions:
            game.play("done", "done", "done")
            fed = frames(game)[0].state
            assert {id: fed.areas[id].meals for id in forecast} == {id: it.meals for id, it in forecast.items()}
            checked += 1
    assert checked >= 2


def test_frames_show_each_event_and_share_out_the_ledger():
    game = scene("peasants", "done", played="all")
    shown = frames(game)
    assert [frame.event for frame in shown] == list(range(3, 12))
    assert [frame.state.areas["gull"].woodland - frame.before.areas["gull"].woodland for frame in shown] == [-1] + [
        0
    ] * 8
    assert [frame.state.seas["east"] for frame in shown[3:5]] == [12, 10]
    assert tuple(entry for frame in shown for entry in frame.entries) == game.history()[-1].entries
    game.play("done", "done")
    assert [(frame.year, frame.event) for frame in frames(game)] == [*((1, n) for n in range(14, 20)), (2, 1), (2, 2)]
    assert [label for frame in frames(game) for label, _ in frame.dice] == ["token"]
    assert frames(game, 1) == shown
    assert frames(game, 0) == frames(scene("peasants", "work farm")) == []


def test_the_charts():
    game = scene("peasants")
    assert game.rules.series(game.state) == {
        "food": {"needed a year": 2 * 18, "made a year": 2 * 24},
        "nature": {"fish": 24 + 8, "game": 8 * 7 + 12, "woodland": 8 * 16 + 4},
        "seas": {"East Sea": 12, "West Sea": 12},
        "people": [8, 8],
    }
    assert lab.prices(game).set_index("good").price["arms"] == 30


def test_a_closed_area_blames_no_lack_of_salt():
    start = {"step": "food", "to_move": 0, "areas": {"gull": {"goods": {"fish": 3}}, "ashwood": {"owner": 0}}}
    game = games.new("resource_hog", 2, seed=1, position=start)
    game.play("close")
    told = [line.text for line in outlooks(game.state)["gull"].lines]
    assert {"8 of the hungry will get nothing, and leave", "3 fish will spoil: the area is closed"} <= set(told)


def why(game, move):
    return reason(game.rules, game.state, *game.rules.parse(game.state, move))


def test_a_hint_promises_only_what_will_follow():
    poor, rich = (scene("peasants", gull={"jobs": {}, "goods": {"salt_fish": n, "fuel": 20}}) for n in (0, 20))
    assert ["can afford" in why(game, "build head") for game in (poor, rich)] == [False, True]
    raid = {"step": "nobles", "to_move": 0, "players": [{"nobles": {"ashwood": 1}}, {}]}
    assert "can't be taken" in why(games.new("resource_hog", 2, seed=1, position=raid), "march ashwood gull")
    crowd = [{"nobles": {"crater": count}} for count in (6, 1, 1)]
    melee = games.new("resource_hog", 3, seed=1, position=raid | {"players": crowd})
    assert why(melee, "fight crater 1") == "That battle is won >99% of the time, if nobody joins."


@pytest.mark.parametrize(
    ("move", "later"),
    [
        ("work farm", "a year or two"),
        ("rest farm", "wait a year"),
        ("work herd", "calves"),
        ("work fish west", "stone heads"),
        ("work smith", "Arms sell"),
        ("work knight", "take land"),
        ("build road", "carriage"),
    ],
)
def test_a_reason_in_the_last_year_needs_no_later_one(move, later):
    starts = [{"year": year, "step": "peasants", "to_move": 0} for year in (9, 10)]
    played = [games.new("resource_hog", 2, seed=1, position=start) for start in starts]
    assert [later in why(game, move) for game in played] == [True, False]
