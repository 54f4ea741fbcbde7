"""Set-up, the steps of a turn, the rondel and the Navegador card."""

import pytest

import games
from tests.games.navegador.positions import ana, ledger, offered, refusal, scene

STACKS = {
    "sugar": {"bahia": 4, "rio": 4},
    "gold": {"guine": 3, "angola": 3, "cabo": 2, "mocambique": 2},
    "spice": {"ormuz": 2, "goa": 3, "malaca": 2, "timor": 2, "macau": 2, "nagasaki": 1},
}


@pytest.mark.parametrize(("good", "cheapest", "dearest"), [("sugar", 40, 120), ("gold", 50, 150), ("spice", 60, 180)])
def test_all_tokens_but_one_are_dealt_to_the_regions_of_their_good(good, cheapest, dearest):
    stacks = scene().position()["stacks"]
    assert {region: len(stacks[region]) for region in STACKS[good]} == STACKS[good]
    dealt = [token for region in STACKS[good] for token in stacks[region]]
    assert len(set(range(cheapest, dearest + 1, 10)) - set(dealt)) == 1
    assert all(stack == sorted(stack) for stack in stacks.values())


def test_the_seed_decides_the_deal():
    deals = [games.new("navegador", seed=seed).position()["stacks"] for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


@pytest.mark.parametrize(("seats", "for_sale"), [(2, 8), (3, 7), (4, 6), (5, 5)])
def test_more_players_leave_fewer_shipyards_and_churches(seats, for_sale):
    position = scene(seats=seats).position()
    assert position["buildings"] == {"sugar": 6, "gold": 6, "spice": 6, "shipyard": for_sale, "church": for_sale}
    assert position["card"]["holder"] == seats - 1


def test_the_round_goes_up_when_the_first_seat_is_to_move_again():
    game = scene("go ships", "done", "go ships", "done", "go ships")
    assert (game.position()["round"], game.turn, game.to_move) == (1, 3, 2)
    game.play("done")
    assert (game.position()["round"], game.turn, game.to_move) == (2, 4, 0)


def test_the_only_legal_move_is_not_played_automatically():
    game = scene("go colony")
    assert (game.moves(), game.to_move) == (["done"], 0)


def test_doing_nothing_is_a_pass_and_stopping_is_not():
    assert ledger(scene("go market1", "done")) == [("turn.pass", "Ana passes.")]
    assert ledger(scene("go market1", "process gold 1", "done")) == [("turn.order", "Ana is done.")]


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "done", "There is no action to finish: Ana must first move on the rondel."),
        ([], "recruit 1", "That is part of the Workers action. Ana must first move to Workers on the rondel."),
        ([], "scrap portugal", "Ana owes no toll."),
        (["go workers"], "launch 1", "That is part of the Ships action, and Ana is taking the Workers action."),
        (["go workers"], "go colony", "Ana must finish the Workers action before anyone moves on the rondel."),
        (
            ["go workers"],
            "navegador",
            "The Navegador card is used at the start of a turn, and Ana is taking the Workers action.",
        ),
        (["go ships"], "done", "Ana must first give up 2 ships for the toll."),
        (["go ships", "scrap portugal"], "launch 1", "Ana must first give up 1 ship for the toll."),
    ],
)
def test_a_move_from_another_step_of_the_turn(before, move, reason):
    assert refusal(scene(*before, ana={"rondel": "sailing"}), move) == ("turn.order", reason)


def test_all_eight_fields_are_open_on_the_first_turn_even_without_ships():
    game = scene(ana={"ships": {}})
    assert len(offered(game, "go")) == 8
    game.play("go buildings")
    assert ledger(game) == [("rondel.first", "Ana starts on Buildings. The first field is free.")]


def test_without_ships_three_fields_are_open_past_the_top_of_the_rondel():
    game = scene(ana={"rondel": "market2", "ships": {}})
    assert offered(game, "go") == ["go buildings", "go sailing", "go workers"]
    game.play("go workers")
    assert ledger(game) == [("rondel.advance", "Ana moves 3 fields to Workers, free.")]


def test_the_same_field_again_costs_five_ships():
    game = scene("go colony", ana={"rondel": "colony", "ships": {"portugal": 5}})
    assert ledger(game) == [("rondel.toll", "Ana moves 8 fields to Colony: 3 free, and 5 ships to pay for the rest.")]
    assert (ana(game)["rondel"], game.moves()) == ("colony", ["scrap portugal"])
    game.play(*["scrap portugal"] * 5)
    assert ledger(game) == [("rondel.toll", "Ana gives up a ship in Portugal for the toll.")]
    assert (ana(game)["ships"], game.moves()) == ({}, ["done"])


def test_a_toll_that_cannot_be_paid():
    assert refusal(scene(ana={"rondel": "workers"}), "go buildings") == (
        "rondel.toll",
        "Buildings is 6 fields ahead, and only 3 are free. That costs 3 ships, and Ana has 2.",
    )


def test_the_toll_is_paid_with_a_ship_that_is_there():
    game = scene("go privilege", ana={"rondel": "sailing"})
    assert refusal(game, "scrap guine") == ("rondel.toll", "Ana has no ship in Guiné to pay the toll with.")


def test_ships_given_up_for_the_toll_make_room_for_new_ones():
    game = scene("go ships", "scrap portugal", ana={"rondel": "workers", "ships": {"portugal": 7}})
    game.play("launch 1")
    assert (ana(game)["ships"], ana(game)["cash"]) == ({"portugal": 7}, 150)


def holding_the_card(*moves, marker, on="sailing", **position):
    players = [{"rondel": on}, {"rondel": "ships"}, {"rondel": "colony"}]
    return scene(*moves, round=2, card={"holder": 0, "marker": marker}, players=players, **position)


def test_only_the_holder_uses_the_card_and_not_in_round_one():
    assert refusal(scene(round=2), "navegador") == ("card.use", "Inês holds the Navegador card, not Ana.")
    assert refusal(scene(card={"holder": 0}), "navegador") == (
        "card.first_round",
        "This is round 1, and Ana can't use the Navegador card before round 2.",
    )


def test_an_empty_sailing_passes_the_card_to_the_right_at_its_done():
    game = holding_the_card("navegador", marker="sailing")
    assert game.position()["card"]["holder"] == 0
    game.play("done")
    assert ledger(game)[-1] == ("card.use", "The Navegador card passes to Inês.")
    assert (game.position()["card"], game.to_move) == ({"holder": 2, "marker": "colony"}, 0)


def test_the_same_ships_sail_and_explore_again_on_the_rondel():
    players = [{"rondel": "buildings", "ships": {"portugal": 3}}]
    game = scene(round=2, card={"holder": 0}, players=players)
    game.play("navegador", "explore guine portugal portugal", "sail portugal guine", "done")
    game.play("go sailing", "explore bahia guine guine", "done")
    assert (ana(game)["explorers"], ana(game)["ships"]) == (2, {"bahia": 1})


def test_the_first_holder_puts_the_orange_ship_where_they_go():
    game = scene("go ships", "done", "go workers", "done")
    assert game.position()["card"] == {"holder": 2, "marker": None}
    game.play("go colony")
    assert game.position()["card"] == {"holder": 2, "marker": "colony"}
    assert ledger(game)[-1] == ("card.expiry", "The orange ship marks Colony: Inês has one lap to use the card.")


@pytest.mark.parametrize(
    ("marker", "field", "holder"),
    [("sailing", "colony", 0), ("colony", "market1", 0), ("colony", "colony", 2), ("workers", "market1", 2)],
    ids=["leaving it", "stopping short", "entering it", "passing it"],
)
def test_the_card_is_lost_by_entering_or_passing_the_orange_ship(marker, field, holder):
    assert holding_the_card(f"go {field}", marker=marker).position()["card"]["holder"] == holder


def test_a_full_circle_loses_the_card_at_once_before_the_toll():
    game = scene(round=2, card={"holder": 0, "marker": "ships"}, ana={"rondel": "ships", "ships": {"portugal": 5}})
    game.play("go ships")
    assert game.position()["card"] == {"holder": 2, "marker": None}
    assert ledger(game)[-1] == (
        "card.expiry",
        "Ana has come round to the orange ship, so the unused card passes to Inês.",
    )


def test_other_players_pass_the_orange_ship_freely():
    game = scene("go colony", round=2, card={"holder": 1, "marker": "workers"}, ana={"rondel": "sailing"})
    assert game.position()["card"] == {"holder": 1, "marker": "workers"}


def test_the_card_may_be_used_in_the_final_round():
    game = holding_the_card("navegador", "done", marker="sailing", final_turns=1)
    assert (game.position()["final_turns"], game.to_move) == (1, 0)
