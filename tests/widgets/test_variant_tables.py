"""Every game's table under variants that add moves, remember and score."""

from random import Random

import pytest

import games
from games import bots, lab
from tests.core.test_variant_powers import ALL_GAMES, Diary, Loan
from tests.widgets.reading import Page, text
from widgets import PositionEditor, Table


def test_a_new_move_has_a_true_button_until_it_is_barred():
    table = Table(games.new("navegador", seed=1, variants=[Loan]))
    assert "Borrow+200 Cruzados, −2 points" in text(table.pane_choices)
    table.act("move", "borrow")
    assert "borrow" not in Page(table.pane_choices).values("data-move")
    assert text(table.pane_players).count("Loan: borrowed") == 1
    assert "Ana gains 200 Cruzados." in text(table.pane_log)
    table.act("dialog", "scores")
    assert "Loan-30" in text(table.pane_dialog).replace("−", "-")
    table.act("step", "back")
    assert "Loan" not in text(table.pane_players)


def test_a_field_that_costs_points_is_not_called_free():
    table = Table(games.new("navegador", seed=1, variants=[{"on": "go workers", "pay": 2, "in": "points"}]))
    assert "SailingfreeWorkers−2 points" in text(table.pane_choices)


@pytest.mark.parametrize("name", ALL_GAMES)
def test_a_table_is_drawn_after_a_new_move_at_any_step(name):
    game, rng, seen = games.new(name, seed=2, variants=[Diary]), Random(2), set()
    greedy = bots.new("greedy", seed=2)
    while not game.over and game.recorded < 200:
        verbs = frozenset(move.verb for move in game.moves())
        if "boast" in verbs and verbs not in seen:
            seen.add(verbs)
            table = Table(game, seat=game.to_move)
            assert "boast 1" in Page(table.pane_choices).values("data-move")
            points = game.scores()[game.to_move]
            table.act("move", "boast 1")
            assert game.history()[-1].move == "boast 1"
            assert game.scores()[game.to_move] > points
            table.close()
        own = [move for move in game.moves() if move != "boast 1"]
        choice = greedy.choose(game)
        game.play(choice if choice in own else rng.choice(own))
    assert seen
    assert lab.scores(game).shape[0]
    assert PositionEditor(game).new_game().scores() == game.scores()
