import re
from functools import partial

import pytest

import games
from games import bots
from tests.games.sea_battle.positions import ANAS, RUIS, RUIS_SQUARES, battle, placed

ANNOUNCED = {"fire.announce_sunk": True}
CROWDED = {"setup.grid": 6, "setup.fleet.carrier": 5}


def said(game, seat=None):
    return " ".join(entry.text for entry in game.step(game.node, seat).entries)


@pytest.mark.medium
@pytest.mark.parametrize(
    "options",
    [
        {"bot": partial(bots.new, "greedy"), "positions": 4},
        {"house_rules": CROWDED | ANNOUNCED, "positions": 12, "other_process": False},
        {"house_rules": {"setup.grid": 5, "setup.fleet.raft": 1, "setup.fleet.patrol": 0}, "other_process": False},
    ],
    ids=["usual", "crowded", "own ship"],
)
def test_the_contract(options):
    assert games.check_contract("sea_battle", **options).over


def test_every_ship_may_lie_wherever_it_fits():
    game = games.new("sea_battle")
    assert len(game.moves()) == 2 * 10 * (7 + 8 + 8 + 9)
    game.play("place battleship A7 across", "place patrol B7 across")
    assert game.why_not("place destroyer I1 down").reason.endswith("from I1 down it would stick out of the grid.")
    assert game.why_not("place destroyer A10 down").reason == "The destroyer would run into the battleship."
    assert game.why_not("place patrol J1 across").reason == "The patrol boat is placed already, and can't be moved."
    assert game.why_not("fire A1").rule == "place.fit"


def test_a_ship_may_not_take_the_last_room_of_another():
    game = games.new("sea_battle", house_rules=CROWDED)
    game.play("place battleship E3 across", "place destroyer A3 down", "place submarine F1 across")
    assert game.why_not("place patrol D1 across").reason == "That would leave no room for the carrier."
    for move in game.moves():
        game.play(move)
        assert game.moves(), move
        game.undo()


def test_a_hit_scores_and_earns_no_second_shot():
    game = battle()
    game.play("fire D4")
    assert (said(game), game.scores(), game.to_move) == ("Ana fires at D4: a hit!", [1, 0], 1)
    game.play("fire D4")
    assert (said(game), game.scores()) == ("Rui fires at D4: a miss.", [1, 0])
    assert game.why_not("fire D4").rule == "fire.repeat"


@pytest.mark.parametrize(("house_rules", "news"), [(None, ""), (ANNOUNCED, " That sinks Rui's patrol boat.")])
def test_a_sinking_is_announced_only_by_the_house_rule(house_rules, news):
    game = battle("I6", house_rules=house_rules)
    game.play("fire I7")
    assert said(game) == "Ana fires at I7: a hit!" + news
    assert game.view(0)["players"][0]["answers"] == ["hit", "patrol" if news else "hit"]


def test_the_twelfth_hit_wins_and_shows_both_fleets():
    game = battle(*RUIS_SQUARES[:-1])
    assert set(game.view(0)["players"][1]["fleet"].values()) == {"hidden"}
    game.play("fire I7")
    assert (game.winners(), game.scores(), game.why_not("fire A1").rule) == ([0], [12, 0], "end.win")
    assert [player["fleet"] for player in game.view()["players"]] == [ANAS, RUIS]


def test_a_fleet_is_secret_in_the_other_seats_view_and_history():
    seen = []
    for fleet in (ANAS, RUIS):
        game = games.new("sea_battle", seed=1)
        game.play(placed(fleet), placed(RUIS), "fire J10", "fire J10")
        seen.append((game.view(1), game.history(1), game.moves()))
    assert seen[0] == seen[1]
    assert game.history(1)[0].move == "place battleship ?"
    assert game.history(0)[0].entries[1].text == "It lies on D4, D5, D6 and D7."


@pytest.mark.parametrize("text", ["fire G7", "G-7", "g 7", "G7", " Fire at g07 "])
def test_the_ways_to_type_a_shot(text):
    game = battle()
    game.play(text)
    assert game.history()[-1].move == "fire G7"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("K1", "The grid runs from A1 to J10."),
        ("fire A0", "No square 'A0'"),
        ("place batleship A1 down", "Did you mean 'battleship'?"),
        ("place carrier A1 down", "No ship 'carrier'"),
        ("place patrol boat A1 up", "No direction 'up'"),
        ("fire", "Write one like 'place battleship A1 across' or 'fire B3'."),
    ],
)
def test_text_that_is_no_move(text, complaint):
    with pytest.raises(games.UnreadableMove, match=re.escape(complaint)):
        battle().play(text)


def test_one_text_never_moves_for_both_players():
    placing = games.new("sea_battle")
    for game, text in [(battle(), "fire A1, fire B2"), (placing, f"{placed(ANAS)}, place patrol A1 down")]:
        with pytest.raises(games.UnreadableMove, match="your own remaining ships"):
            game.play(text)
        assert game.node == 0


@pytest.mark.parametrize(
    ("house_rules", "complaint"),
    [
        ({"setup.grid": 27}, "setup.grid must be from 4 to 20"),
        ({"setup.grid": 4}, "cover 12 squares, and a grid of 4 has room for 8"),
        ({"setup.fleet.carrier": 7}, "setup.fleet.carrier must be from 0 to 6"),
        ({"setup.fleet.<b>": 2}, "'<b>' can't name a ship"),
        ({"setup.fleet.miss": 2}, "'miss' can't name a ship"),
        ({"setup.fleet": dict.fromkeys(ANAS, 0)}, "it has 0 ships"),
    ],
)
def test_house_rules_that_would_break_the_game(house_rules, complaint):
    with pytest.raises(games.GameError, match=complaint):
        games.new("sea_battle", house_rules=house_rules)


@pytest.mark.parametrize(
    ("players", "complaint"),
    [
        ([{"fleet": ANAS | {"patrol": "B3 down"}}], "fleet.patrol: The patrol boat would run into the battleship."),
        ([{"fleet": {"patrol": "hidden"}}], "must be a square from A1 to J10 and a direction"),
        ([{"fleet": ANAS, "shots": ["A1"]}], "nobody fires until both fleets are placed"),
        ([{"fleet": ANAS, "shots": ["A1", "a1"]}, {"fleet": RUIS}], "A1 is fired at twice"),
        ([{"fleet": RUIS, "shots": RUIS_SQUARES}] * 2, "both fleets are sunk"),
    ],
)
def test_impossible_positions(players, complaint):
    with pytest.raises(games.GameError, match=complaint):
        games.new("sea_battle", position={"players": players})


def test_the_rulebook_follows_the_house_rules():
    rulebook = games.new("sea_battle", house_rules=CROWDED | ANNOUNCED).rulebook
    assert "carrier 5, battleship 4, destroyer 3, submarine 3 and patrol boat 2." in rulebook["setup.fleet"].text
    assert "must then say which ship" in rulebook["fire.sunk"].text
    assert "carrier" not in games.rulebook("sea_battle")["setup.fleet"].text


def test_what_is_conserved_notices_a_broken_state():
    game = battle("D4")
    crossed, lied, skipped = (game.rules.copy(game.state) for _ in range(3))
    crossed.fleets[0]["destroyer"] = crossed.fleets[0]["submarine"]
    lied.shots[0]["D4"] = "miss"
    skipped.gunner = 1
    for broken in (crossed, lied, skipped):
        assert game.rules.conserved(broken) != game.rules.conserved(game.state)
