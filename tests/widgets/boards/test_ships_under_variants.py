"""The board of Ships stays true under variants that remember, add moves, give things and score."""

import pytest

import games
from games.ships import outcome
from tests.widgets.boards.readings import ships
from tests.widgets.shown import text
from widgets import Table, check_board


class Patron(games.Variant):
    """A player's first city earns 5 points and 1 gold. A warship scores 2. Once, a player may ask for two cards."""

    new_moves = ("ask",)

    def refuse(self, state, move):
        if move == "ask" and self.memory(state, state.seat).get("asked"):
            return "{who} has asked already."
        return "Tyre is closed." if move.args[:1] == ("tyre",) else None

    def after_move(self, state, played):
        memory = self.memory(state, played.seat)
        if played.move == "ask":
            memory["asked"] = True
            played.give(("ram", "docks")[played.seat % 2], 1)
            played.give(("compass", "bourse")[played.seat % 2], 1)
        elif played.move.verb == "city" and not memory.get("city"):
            memory["city"] = True
            played.give("points", 5)
            played.give("gold", 1)

    def extra_points(self, state, seat):
        return 2 * self.counts(state, seat)["warships"]


AS_DATA = [
    {"of": "ships", "at_most": 3},
    {"on": "merchant", "pay": 1, "in": "cubes"},
    {"on": "sell cloth", "pay": 1, "in": "points"},
    {"when": "turn", "pay": 1, "for_each": "warships"},
]


@pytest.mark.medium
@pytest.mark.parametrize("variants", [[Patron], AS_DATA])
@pytest.mark.parametrize(
    ("bot", "positions", "moves"),
    [("greedy", 4, 40), pytest.param("greedy", 20, 400, marks=pytest.mark.slow)],
)
def test_the_board_tells_the_truth(variants, bot, positions, moves):
    game = games.new("ships", 2, seed=1, variants=variants)
    assert check_board(game, ships.READINGS, bot=bot, positions=positions, most_moves=moves) > 30


@pytest.mark.medium
def test_a_prize_that_was_paid_is_not_promised_again():
    game = games.new("ships", 2, seed=1, variants=[Patron], position={"players": [{"goods": {"food": 2}}]})
    game.play("place with cube", "warship 1")
    assert "Alexandria+16 VP" in text(Table(game).pane_choices).replace("+1 gold, ", "")
    game.play("city knossos 1", "disc bank", "place with cube", "warship 1")
    assert "Alexandria+11 VP" in text(Table(game).pane_choices)


def test_a_ship_that_a_limit_takes_is_not_blamed_on_the_supply():
    position = {"players": [{"merchants": [1]}]}
    game = games.new("ships", 2, seed=1, variants=[{"of": "ships", "at_most": 1}], position=position)
    assert not outcome.foresee(game.state, next(outcome.plans(game.state)), game.rules).ship_lost


def test_a_card_that_waits_for_its_era_is_shown():
    game = games.new("ships", 2, seed=1, variants=[Patron])
    game.play("ask")
    table = Table(game)
    assert "Ana holds it. It waits for the sail era." in table.pane_board
    assert "Play Ram" in text(table.pane_choices)
