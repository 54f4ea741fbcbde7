"""Positions and typed moves."""

import re
from random import Random

import pytest

import games
from tests.games.resource_hog.positions import area, scene


def test_a_partial_position_replaces_jobs_and_nobles_and_merges_goods():
    home = {"jobs": {"fish west": 2}, "goods": {"grain": 1}, "buildings": ["castle"], "heads": 2}
    game = scene("peasants", gull=home, ana={"nobles": {"crater": 1}})
    assert area(game)["order"] == ["fish west"] * 2
    assert game.position()["queues"] == {"east": ["seal"], "west": ["seal", "gull", "gull"]}
    assert (area(game)["goods"]["salt"], game.state.nobles(0), game.state.heads(0)) == (6, 1, 2)
    assert area(game)["buildings"] == ["manor", "motte", "castle"]


def test_the_bag_is_what_has_not_been_played():
    game = scene("trade", "done", played=["peasants 0", "nobles 0", "peasants 1", "trade 1"])
    assert (game.state.step, game.to_move, game.turn) == ("nobles", 1, 6)
    assert game.history()[-1].outcomes == (("token", "nobles 1"),)


def test_each_token_comes_once_a_year_and_the_first_player_moves_on():
    game, steps = games.new("resource_hog", 3, seed=2), []
    while game.state.year < 3:
        steps.append((game.state.step, game.to_move))
        assert game.turn == len(steps)
        game.play("done")
    tokens = sorted((action, seat) for action in ("peasants", "nobles", "trade") for seat in range(3))
    assert sorted(steps[:9]) == sorted(steps[12:21]) == tokens
    assert steps[:9] != steps[12:21]
    assert [seat for step, seat in steps if step == "food"] == [0, 1, 2, 1, 2, 0]


@pytest.mark.parametrize(
    ("step", "changes", "complaint"),
    [
        ("peasants", {"gull": {"peasants": 3}}, "take 6 peasants, and it has 3"),
        ("peasants", {"gull": {"fields": 1}}, "need 2 fields"),
        ("peasants", {"gull": {"owner": 1}}, "home of seat 0"),
        ("peasants", {"gull": {"jobs": {"fish lake": 1}}}, "No job here 'fish lake'"),
        ("peasants", {"gull": {"goods": {"fish": 1}}}, "fresh food"),
        ("peasants", {"gull": {"crews": ["harbour"]}}, "no harbour can be begun"),
        ("peasants", {"crater": {"peasants": 1, "jobs": {"hunt": 1}}}, "without an owner"),
        ("peasants", {"crater": {"heads": 1}}, "list the seat"),
        ("peasants", {"open": "seal"}, "No area of this player 'seal'"),
        ("peasants", {"played": ["peasants 0"]}, "No earlier token"),
        ("peasants", {"action": {"room": 1}}, "has room for goods"),
        ("peasants", {"seas": {"east": 13}}, "from 0 to 12"),
        ("peasants", {"to_move": None}, "only if the step is 'over'"),
        ("trade", {"action": {"lot": {"verb": "sell", "good": "arms"}}}, "could not have been begun"),
        ("nobles", {"action": {"moved": ["crater"]}}, "more have moved"),
        ("food", {"gull": {"meals": {"proper": 9}}}, "more have eaten"),
        ("challenge", {}, "a challenge needs"),
        ("kill", {}, "need a battle"),
        ("join", {"battle": {"area": "gull", "attack": [1], "defence": [1]}}, "listed twice"),
        ("refuge", {}, "no such choice"),
    ],
)
def test_impossible_positions_are_refused(step, changes, complaint):
    with pytest.raises(games.GameError, match=re.escape(complaint)):
        scene(step, **changes)


def leaves(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from leaves(value)


@pytest.mark.medium
def test_a_spoilt_position_is_refused_or_plays_on():
    rng, crowd = Random(3), [{"nobles": {"crater": 3, "ashwood": 1}}] * 3
    game, by_step = scene("nobles", seats=3, players=crowd), {}
    while game.state.year < 4:
        by_step.setdefault(game.state.step, []).append(game.node)
        game.play(rng.choice(game.moves()))
    assert len(by_step) >= 8
    odd, loaded = [None, 0, 1, 2, 50, -1, True, "", "crater", "food", "kill", "lose", [], [0], {}], 0
    for _ in range(500):
        game.goto(rng.choice(rng.choice(list(by_step.values()))))
        position = game.view()
        near = {key: position[key] for key in ("action", "battle", "players") if position[key]}
        meals = [each["meals"] for each in position["areas"].values() if each["meals"]]
        places = rng.choice([leaves(position), leaves([*near.values(), *meals]), ((position, key) for key in position)])
        data, key = rng.choice(list(places))
        data[key] = rng.choice(odd)
        try:
            trial = games.new("resource_hog", 3, seed=1, position=position)
        except games.GameError:
            continue
        loaded += 1
        for _ in range(8):
            if not trial.over:
                trial.play(rng.choice(trial.moves()))
        assert games.new("resource_hog", 3, position=trial.position()).position() == trial.position()
    assert loaded > 50


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("  AT  Gull Cape ", ["at gull"]),
        ("work farm 2", ["work farm"] * 2),
        ("rest fish East Sea 2", ["rest fish east"] * 2),
        ("work fish the lake", ["work fish lake"]),
        ("build stone head", ["build head"]),
        ("walk ashwood salt salt fish", ["walk ashwood", "take salt", "take salt_fish"]),
        ("march gull cape crater", ["march gull crater"]),
        ("sell grain 4", ["sell grain", "amount 4"]),
        ("sell grain 4 to gull", ["sell grain", "amount 4"]),
        ("send salt 3 to seal", ["send salt", "to seal", "amount 3"]),
        ("send salt to seal 3", ["send salt", "to seal", "amount 3"]),
        ("slaughter 3", ["slaughter"] * 3),
        ("serve fish grain", ["serve grain fish"]),
        ("serve salt fish cheese", ["serve cheese salt_fish"]),
    ],
)
def test_short_forms(text, moves):
    game = scene("trade")
    assert game.rules.parse(game.state, text) == moves


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "No move ''"),
        ("at gul", "Did you mean 'gull'"),
        ("at tern", "No area 'tern'"),
        ("work fish", "lacks its water"),
        ("work farm 0", "from 1 to 99"),
        ("fight crater 2", "from 0 to 1"),
        ("amount many", "from 1 to 20"),
        ("done now", "too many words"),
        ("serve salt", "No food 'salt'"),
    ],
)
def test_unreadable_moves(text, complaint):
    with pytest.raises(games.UnreadableMove, match=re.escape(complaint)):
        scene("trade").play(text)


def test_a_short_form_is_played_whole_or_not_at_all():
    game = scene("peasants")
    with pytest.raises(games.IllegalMove, match="is idle"):
        game.play("work smith 3")
    assert game.node == 0
