"""The greedy bot weighs what variants add to a shot. One point of the score counts as one certain hit."""

import pytest

import games
from games import bots

FLEET = {"battleship": "A1 across", "destroyer": "B1 across", "submarine": "C1 across", "patrol": "D1 across"}
CENTRE = {f"fire {row}{column}" for row in "CDEFGH" for column in range(3, 9)}


def is_on_the_edge(square):
    return square[0] in "AJ" or square[1:] in ("1", "10")


def battle(*variants, shots=()):
    players = [{"fleet": FLEET, "shots": list(shots)}, {"fleet": FLEET}]
    return games.new("sea_battle", variants=list(variants), position={"players": players})


def choices(game):
    return {bots.new("greedy", seed).choose(game) for seed in range(4)}


class EdgePrize(games.Variant):
    def after_move(self, state, played):
        square = played.move.args[0]
        if played.move.verb == "fire" and is_on_the_edge(square) and state.shots[played.seat][square] != "miss":
            played.give("points", 2)


class CentreFee(games.Variant):
    def after_turn(self, state, played):
        if played.move in CENTRE:
            played.give("points", -1)


class CentreScoresLess(games.Variant):
    def extra_points(self, state, seat):
        return -sum(f"fire {square}" in CENTRE for square in state.shots[seat])


class CentreBarred(games.Variant):
    def refuse(self, state, move):
        return "Not the centre." if move in CENTRE else None


@pytest.mark.parametrize("variant", [CentreFee, CentreScoresLess, CentreBarred])
def test_it_keeps_out_of_a_centre_that_costs_or_is_barred(variant):
    assert choices(battle()) <= CENTRE
    assert choices(battle(variant)).isdisjoint(CENTRE)


def test_a_prize_for_a_hit_draws_it_to_the_edge_and_the_hint_says_why():
    assert all(is_on_the_edge(move.args[0]) for move in choices(battle(EdgePrize)))
    assert "Other squares are likelier, but" in bots.hint(battle(EdgePrize)).reason


def test_it_sees_a_cost_that_was_not_there_at_the_start():
    class NewRow(games.Variant):
        def after_move(self, state, played):
            rows = [square[0] for square in state.shots[played.seat]]
            if rows and rows.count(rows[-1]) > 1:
                played.give("points", -1)

    shots = ["C2", "C3"]
    assert {move.args[0][0] for move in choices(battle(shots=shots))} == {"C"}
    assert {move.args[0][0] for move in choices(battle(NewRow, shots=shots))}.isdisjoint("C")


def test_it_sees_a_prize_that_follows_its_last_shot():
    class SameRow(games.Variant):
        def after_move(self, state, played):
            rows = [square[0] for square in state.shots[played.seat]]
            if len(rows) > 1 and rows[-1] == rows[-2]:
                played.give("points", 1)

    assert {move.args[0][0] for move in choices(battle(SameRow, shots=["J10"]))} == {"J"}


def test_it_hides_its_ships_where_they_score():
    class Upright(games.Variant):
        def after_move(self, state, played):
            if played.move.endswith("down"):
                played.give("points", 1)

    assert bots.play_out(games.new("sea_battle", variants=Upright), turns=2).scores() == [4, 4]


@pytest.mark.parametrize(("points", "is_taken"), [(1, True), (-1, False)])
def test_it_makes_a_new_move_only_if_it_gains(points, is_taken):
    class Salute(games.Variant):
        new_moves = ("salute",)

        def after_move(self, state, played):
            if played.move == "salute":
                played.give("points", points)

    assert (choices(battle(Salute)) == {"salute"}) == is_taken
