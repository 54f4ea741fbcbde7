"""What a rule may count and give in the lessons' games and in Sea Battle."""

import pytest

import games
from games.core.variant import text_of


def after_gift(name, position, thing, amount):
    """The game that opens from the position after the gift, so the gift must leave one that loads."""
    game = games.new(name, 2, position=position)
    state = game.rules.copy(game.state)
    game.rules.give(state, 0, thing, amount)
    return games.new(name, 2, position=game.rules.dump(state))


@pytest.mark.parametrize(
    ("name", "thing", "amount", "expected"),
    [
        ("market", "cash", 30, 80),
        ("market", "cash", -70, 0),
        ("market", "colonies", 9, 6),
        ("market", "factories", -5, 1),
        ("commons", "fish", 3, 3),
        ("commons", "fish", -3, 0),
        ("ages", "points", -25, -5),
    ],
)
def test_a_gift_keeps_to_the_limits(name, thing, amount, expected):
    game = after_gift(f"lesson_{name}", None, thing, amount)
    assert game.rules.counts(game.state, 0)[thing] == expected


@pytest.mark.parametrize(
    ("fleet", "thing", "amount", "expected"),
    [
        ([2, 3], "income", 2, [3, 4]),
        ([2, 3], "income", 9, [4, 4]),
        ([2, 3], "income", -9, [1, 1]),
        ([2, 3], "ships", 1, [2, 3]),
        ([2], "ships", 5, [2, 4]),
        ([2, 3], "ships", -1, [3]),
        ([2, 3], "new_ships", 1, [3, 4]),
        ([2, 4], "new_ships", -2, [2]),
    ],
)
def test_a_gift_changes_a_fleet(fleet, thing, amount, expected):
    game = after_gift("lesson_ages", {"age": 4, "players": [{"ships": fleet}]}, thing, amount)
    assert game.position()["players"][0]["ships"] == expected


def test_given_points_have_a_source_of_their_own_only_where_there_are_any():
    game = after_gift("lesson_ages", None, "points", 4)
    assert [score["other"] for score in game.rules.scores(game.state)] == [4, 0]
    plain = games.new("lesson_ages", 2, position={"players": [{"points": {"voyages": 5}}]})
    assert (plain.scores(), "other" in plain.rules.scores(plain.state)[0]) == ([25, 20], False)


def test_a_duty_is_paid_for_each_gold_of_a_batch():
    duty = {"on": "sell", "pay": 10, "for_each": "unit"}
    game = games.new("lesson_market", 2, variants=[duty], position={"players": [{"colonies": 3}]})
    game.play("sell")
    assert game.scores()[0] == 50 + 3 * (45 - 10)


def test_boats_and_shots_are_counted_but_not_given():
    commons = games.new("lesson_commons", 2, position={"sea": 10})
    commons.play("fish 3")
    assert commons.rules.counts(commons.state, 0) == {"fish": 3, "boats": 3}
    fleet = {"battleship": "A1 across", "destroyer": "B1 across", "submarine": "C1 across", "patrol": "D1 across"}
    battle = games.new(
        "sea_battle", position={"players": [{"fleet": fleet, "shots": ["A1", "J9", "J8"]}, {"fleet": fleet}]}
    )
    assert battle.rules.counts(battle.state, 0) == {"shots": 3, "hits": 1, "misses": 2}
    for game, thing in ((commons, "boats"), (battle, "hits")):
        with pytest.raises(games.GameError, match=f"can be given or taken.*not '{thing}'"):
            game.rules.give(game.state, 0, thing, 1)


def test_to_stay_home_is_not_to_send_boats():
    game = games.new("lesson_commons", 2, variants=[{"on": "fish", "gain": 5}, {"on": "fish 0", "gain": 1}])
    game.play("fish 0", "fish 2")
    assert [player["fish"] for player in game.view()["players"]] == [1, 2 + 5]


def test_a_player_who_may_send_no_more_boats_stays_home():
    game = games.new("lesson_commons", 2, variants=[{"on": "fish", "at_most": 1, "per": "game"}])
    game.play("fish 0", "fish 3")
    assert game.moves() == ["fish 0"]
    game.play("fish 0")
    assert game.moves()[-1] == "fish 4"


@pytest.mark.parametrize(
    ("name", "rule", "sentence"),
    [
        ("lesson_ages", {"on": "wait", "pay": 500}, "Each time you wait, lose 500 points."),
        (
            "lesson_commons",
            {"on": "fish", "gain": 1, "for_each": "unit", "beyond": 2},
            "Each time you send boats, gain 1 fish for each boat beyond the second.",
        ),
        (
            "lesson_commons",
            {"on": "fish", "at_most": 5, "of": "unit", "per": "game"},
            "You may send boats, but at most 5 boats in a game, unless you have no other move.",
        ),
    ],
)
def test_a_rules_sentence_fits_the_lesson(name, rule, sentence):
    assert text_of(games.new(name, 2, variants=[rule]).rules.variants[0]) == sentence
