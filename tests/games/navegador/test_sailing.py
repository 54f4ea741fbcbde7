"""Sailing, exploring and the phases that it opens."""

import pytest

from tests.games.navegador.positions import ATLANTIC, TO_MACAU, ana, ledger, offered, refusal, scene

TOURNAMENT = {"sailing.after_exploring": False}
BORDERS = {
    "portugal": "guine",
    "guine": "angola bahia portugal",
    "bahia": "guine rio",
    "rio": "angola bahia",
    "angola": "cabo guine rio",
    "cabo": "angola mocambique",
    "mocambique": "cabo goa ormuz",
    "ormuz": "goa mocambique",
    "goa": "malaca mocambique ormuz",
    "malaca": "goa macau timor",
    "timor": "malaca",
    "macau": "malaca nagasaki",
    "nagasaki": "macau",
}


def at_sea(ships, *moves, explored=ATLANTIC, **position):
    return scene("go sailing", *moves, ana={"ships": ships}, explored=explored, **position)


def destinations(game):
    return " ".join(move.args[1] for move in offered(game, "sail"))


@pytest.mark.parametrize("region", BORDERS)
def test_the_borders_of_the_chart(region):
    assert destinations(at_sea({region: 1}, explored=list(BORDERS))) == BORDERS[region]


@pytest.mark.parametrize(
    ("phase", "reached"), [(1, "guine"), (2, "angola bahia guine"), (3, "angola bahia cabo guine rio")]
)
def test_a_ship_crosses_as_many_borders_as_the_phase(phase, reached):
    assert destinations(at_sea({"portugal": 1}, explored=TO_MACAU, phase=phase)) == reached


def test_the_way_round_an_unexplored_region_is_the_one_that_counts():
    explored = ["portugal", "guine", "bahia", "rio", "cabo"]
    game = at_sea({"guine": 1}, explored=explored, phase=3)
    assert refusal(game, "sail guine cabo") == (
        "sailing.range",
        "No way leads from Guiné to Cabo da Boa Esperança through explored regions.",
    )


@pytest.mark.parametrize(
    ("move", "rule", "reason"),
    [
        ("sail rio angola", "sailing.range", "Ana has no ship in Rio de Janeiro."),
        ("sail portugal portugal", "sailing.range", "The ship is in Portugal already."),
        ("sail portugal bahia", "sailing.range", "Bahia is 2 borders from Portugal, and in phase I a ship crosses 1."),
        (
            "sail guine bahia",
            "sailing.range",
            "A ship sails once in an action, and Ana has 0 ships in Guiné still free to move.",
        ),
        (
            "sail angola cabo",
            "explore.fleet",
            "Cabo da Boa Esperança is unexplored. One ship can't just sail in: exploring it takes 2 ships.",
        ),
        ("explore guine portugal angola", "explore.fleet", "Guiné is explored already, so ships simply sail there."),
        ("explore cabo angola", "explore.fleet", "Exploring Cabo da Boa Esperança takes 2 ships, not 1."),
        ("explore cabo guine angola angola", "explore.fleet", "Exploring Cabo da Boa Esperança takes 2 ships, not 3."),
        ("explore cabo angola angola", "sailing.range", "That takes 2 ships from Angola, and Ana has 1 there."),
        (
            "explore cabo portugal angola",
            "sailing.range",
            "Cabo da Boa Esperança is 3 borders from Portugal, and in phase I a ship crosses 1.",
        ),
    ],
)
def test_refusals(move, rule, reason):
    assert refusal(at_sea({"portugal": 2, "angola": 1}, "sail portugal guine"), move) == (rule, reason)


def test_a_ship_that_was_there_sails_on_while_the_newcomer_stays():
    game = at_sea({"portugal": 1, "guine": 1}, "sail portugal guine", "sail guine bahia")
    assert ledger(game) == [("sailing.range", "Ana sails a ship from Guiné to Bahia.")]
    assert (ana(game)["ships"], game.moves()) == ({"guine": 1, "bahia": 1}, ["done"])


def test_a_ship_that_has_sailed_cannot_join_an_exploring_fleet():
    game = at_sea({"guine": 1, "angola": 1}, "sail guine angola")
    assert refusal(game, "explore cabo angola angola")[0] == "sailing.range"


def test_each_different_fleet_is_one_move():
    game = at_sea({"portugal": 3, "guine": 3, "angola": 1}, phase=2)
    assert offered(game, "explore") == ["explore cabo guine angola", "explore cabo guine guine"]


def test_exploring_turns_up_the_stack_and_pays_its_cheapest_token():
    game = at_sea({"portugal": 2}, explored=[], stacks={"guine": [140, 70, 90]})
    assert game.view(0)["stacks"]["guine"] == 3
    game.play("explore guine portugal portugal")
    assert ledger(game) == [
        ("explore.fleet", "Ana explores Guiné with 2 ships, loses 1 and gains an explorer."),
        ("explore.reward", "Guiné shows gold at 70, 90 and 140. The bank pays Ana the cheapest price: 70."),
    ]
    assert game.view(1)["stacks"]["guine"] == [70, 90, 140]
    assert game.moves() == ["done"]


def test_an_empty_stack_pays_nothing():
    game = at_sea({"portugal": 2}, "explore guine portugal portugal", explored=[], stacks={"guine": []})
    assert (ana(game)["cash"], ana(game)["explorers"]) == (200, 1)


@pytest.mark.parametrize(
    ("seats", "ships", "rule"), [(2, 3, "danger"), (3, 3, "danger"), (4, 2, "fleet"), (5, 2, "fleet")]
)
def test_macau_is_dangerous_with_two_or_three_players(seats, ships, rule):
    game = at_sea({"malaca": 4}, explored=TO_MACAU[:-1], seats=seats)
    assert refusal(game, "explore macau" + " malaca" * (5 - ships))[0] == f"explore.{rule}"
    game.play("explore macau" + " malaca" * ships)
    assert ledger(game)[0][0] == f"explore.{rule}"
    assert ana(game)["ships"] == {"malaca": 4 - ships, "macau": 1}


def test_a_second_discovery_is_refused():
    game = at_sea({"guine": 4}, "explore bahia guine guine", explored=["guine"])
    assert refusal(game, "explore angola guine guine") == (
        "explore.once",
        "Ana has explored Bahia in this action, and one discovery is the limit.",
    )


def test_other_ships_follow_into_and_through_the_new_region():
    game = at_sea({"angola": 4}, "explore cabo angola angola", explored=[*ATLANTIC, "mocambique"], phase=2)
    game.play("sail angola cabo")
    assert ledger(game) == [("explore.follow", "Ana sails a ship from Angola to Cabo da Boa Esperança.")]
    game.play("sail angola mocambique")
    assert ana(game)["ships"] == {"cabo": 2, "mocambique": 1}


def test_in_the_tournament_reading_a_larger_fleet_explores_and_that_ends_the_action():
    game = at_sea({"angola": 4}, house_rules=TOURNAMENT)
    assert offered(game, "explore") == [f"explore cabo{' angola' * ships}" for ships in (2, 3, 4)]
    assert refusal(game, "explore cabo angola")[0] == "explore.fleet"
    game.play("explore cabo angola angola angola")
    assert (ana(game)["ships"], game.to_move, game.position()["phase"]) == ({"angola": 1, "cabo": 2}, 1, 2)


def test_in_the_tournament_reading_exploring_by_the_card_passes_it_on():
    game = scene("navegador", "explore guine portugal portugal", round=2, card={"holder": 0}, house_rules=TOURNAMENT)
    assert (game.position()["card"]["holder"], game.to_move, len(offered(game, "go"))) == (2, 0, 8)


@pytest.mark.parametrize(("seats", "second", "third"), [(2, 1, 1), (3, 1, 2), (4, 2, 2), (5, 2, 3)])
def test_the_gallery_is_topped_up_and_never_cut_back(seats, second, third):
    gallery = {"colonies": 0, "churches": 4}
    cabo = at_sea({"angola": 2}, "explore cabo angola angola", "done", seats=seats, gallery=gallery)
    malaca = at_sea({"goa": 2}, "explore malaca goa goa", "done", explored=["goa"], seats=seats, gallery=gallery)
    for game, topped_up in [(cabo, second), (malaca, third)]:
        assert [game.position()["gallery"][column] for column in gallery] == [topped_up, 4]


def test_a_new_phase_is_announced():
    assert ledger(at_sea({"angola": 2}, "explore cabo angola angola", "done", seats=4))[1:] == [
        ("phase.advance", "Phase II begins: ships cross 2 borders, and an extra worker costs 200, a ship 200."),
        ("phase.gallery", "The gallery is filled up to 2 privileges in each column."),
    ]


def test_after_the_card_opens_a_phase_the_same_turn_has_its_range():
    game = scene(round=2, card={"holder": 0}, explored=ATLANTIC, ana={"ships": {"portugal": 1, "angola": 2}})
    game.play("navegador", "explore cabo angola angola", "done", "go sailing", "sail portugal angola")
    assert ana(game)["ships"] == {"angola": 1, "cabo": 1}


def test_a_phase_never_goes_back():
    assert at_sea({"angola": 2}, "explore cabo angola angola", "done", phase=3).position()["phase"] == 3
