"""Positions that people type, views and previews."""

import pytest

import games
from tests.games.navegador.positions import ATLANTIC, ana, scene


def test_tables_merge_by_key_and_players_by_seat():
    position = scene(market={"gold": 9}, players=[{}, {"colonies": {"spice": 2}}]).position()
    assert position["market"] == {"sugar": 4, "gold": 9, "spice": 4}
    assert [player["colonies"]["spice"] for player in position["players"]] == [0, 2, 0]
    assert position["players"][1]["cash"] == 200


def test_ships_and_lists_replace_the_old_ones_and_are_put_in_order():
    game = scene(ana={"ships": {"rio": 1, "goa": 0, "Guiné": 2}}, explored=["rio", "guine"], stacks={"rio": [90, 40]})
    assert list(ana(game)["ships"].items()) == [("guine", 2), ("rio", 1)]
    assert game.position()["explored"] == ["portugal", "guine", "rio"]
    assert game.position()["stacks"]["rio"] == [40, 90]


def test_nothing_is_derived():
    position = scene(seats=5, explored=["cabo", "malaca"], ana={"churches": 4}).position()
    assert (position["phase"], position["gallery"]["colonies"], position["buildings"]["church"]) == (1, 1, 5)


def test_a_complete_position_brings_its_own_seats_and_seed():
    game = scene("go market1", "process gold 1", seats=4)
    copy = games.new("navegador", seed=99, position=game.position())
    assert copy.position() == game.position()
    assert copy.why_not("process sugar 1").rule == "market.orange"


def test_without_its_turn_a_position_starts_at_the_beginning_of_one():
    position = scene("go market1").position()
    del position["turn"]
    assert "go colony" in games.new("navegador", position=position).moves()


def test_a_position_from_a_toml_file(tmp_path):
    file = tmp_path / "rich.toml"
    file.write_text('phase = 2\n[[players]]\ncash = 900\nships = { "Guiné" = 1 }\n', encoding="utf-8")
    game = games.new("navegador", 3, position=file)
    assert (game.position()["phase"], ana(game)["cash"], ana(game)["ships"]) == (2, 900, {"guine": 1})


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"phaze": 2}, "position: No key 'phaze'. Did you mean 'phase'?"),
        ({"phase": 4}, "position.phase must be from 1 to 3, not 4."),
        ({"phase": True}, "position.phase must be a whole number, not True."),
        ({"round": 0}, "position.round must be 1 or more, not 0."),
        ({"to_move": 3}, "position.to_move must be from 0 to 2, not 3."),
        ({"to_move": None}, "position.to_move must be a whole number, not None."),
        ({"final_turns": 4}, "position.final_turns must be from 0 to 3, not 4."),
        ({"market": {"gold": 11}}, "position.market.gold must be from 1 to 10, not 11."),
        ({"market": 4}, "position.market must be a table of names and values, not 4."),
        ({"explored": "guine"}, "position.explored must be a list, not 'guine'."),
        ({"explored": ["gao"]}, "position.explored[0]: No region 'gao'. Did you mean 'goa'?"),
        ({"stacks": {"goa": 3}}, "position.stacks.goa must be a list, not 3."),
        ({"buildings": {"church": 8}}, "position.buildings.church must be from 0 to 7, not 8."),
        ({"card": {"marker": "shops"}}, "position.card.marker: No field 'shops'. Did you mean 'ships'?"),
        ({"players": [{}] * 4}, "position.players: it lists 4 players, and the game has 3."),
        ({"players": [{"cash": -1}]}, "position.players[0].cash must be 0 or more, not -1."),
        ({"players": [{}, {"workers": 1}]}, "position.players[1].workers must be from 2 to 9, not 1."),
        (
            {"players": [{"ships": {"goa": 4, "rio": 4}}]},
            "position.players[0].ships: that makes 8 ships, and a player has 7.",
        ),
        (
            {"players": [{"privileges": {"colonies": 4}}]},
            "position.players[0].privileges.colonies must be from 0 to 3, not 4.",
        ),
        ({"turn": {"action": "ships", "toll": 3}}, "position.turn.toll must be from 0 to 2, not 3."),
        (
            {"turn": {"action": "market", "by_card": True}},
            "position.turn: only a sailing action can be taken by the card or make a discovery.",
        ),
        (
            {"final_turns": 0, "turn": {"action": "ships"}},
            "position.turn: no turn is in progress once final_turns is 0.",
        ),
        ([1], "The position must be a dict or a file path, not [1]."),
    ],
)
def test_a_faulty_position_is_refused_with_the_place_of_the_fault(position, message):
    with pytest.raises(games.GameError) as error:
        games.new("navegador", 3, position=position)
    assert str(error.value) == message


def test_games_that_differ_only_in_face_down_tokens_look_the_same():
    one, other = (games.new("navegador", 3, seed) for seed in (1, 2))
    assert one.position()["stacks"] != other.position()["stacks"]
    assert one.view(0) == other.view(0) == other.view()


def test_resampling_deals_only_tokens_that_nobody_has_seen():
    stacks = {"bahia": [40, 50, 60, 70], "rio": [80, 90, 100, 110]}
    game = scene("go colony", "found bahia", explored=["bahia"], stacks=stacks, ana={"ships": {"bahia": 1}})
    samples = [game.fork(seed=seed).position()["stacks"] for seed in range(20)]
    assert {token for sample in samples for token in sample["rio"]} == {80, 90, 100, 110, 120}
    assert all(sample["bahia"] == [50, 60, 70] and len(set(sample["rio"])) == 4 for sample in samples)


def test_a_preview_of_something_certain():
    game = scene("go workers")
    preview = game.preview("recruit 2")
    assert preview.changes == {"cash": (-150, -150), "workers": (2, 2), "points": (1, 1)}
    assert preview.text == "−150 Cruzados, +2 workers, +1 point"
    assert [entry.text for entry in preview.entries] == ["Ana recruits 2 workers: 1 at 50 + 1 at 100 = 150."]
    assert (game.revision, ana(game)["cash"], game.can_redo) == (1, 200, False)


def test_a_preview_of_a_field_shows_its_toll():
    game = scene(ana={"rondel": "sailing"})
    assert (str(game.preview("go colony")), str(game.preview("go ships"))) == ("no cost", "+2 ships to pay")


def test_a_preview_of_exploring_gives_the_range_of_the_unseen_tokens():
    preview = scene("go sailing").preview("explore guine portugal portugal")
    assert (preview.changes["cash"], preview.estimated) == ((50, 130), False)
    assert [entry.rule for entry in preview.entries] == ["explore.fleet"]


def test_tokens_seen_elsewhere_narrow_that_range():
    stacks = {"guine": [50, 60, 150], "angola": [70, 130, 140]}
    game = scene("go sailing", explored=ATLANTIC, stacks=stacks, ana={"ships": {"angola": 2}})
    assert game.preview("explore cabo angola angola").changes["cash"] == (80, 110)


def test_an_illegal_move_has_no_preview():
    with pytest.raises(games.IllegalMove, match=r"turn\.cash"):
        scene("go workers").preview("recruit 3")
