"""The table and the kit with a game that has no board of its own, no prices, dice and a secret."""

import pytest

import games
from tests.games.auction import registered
from tests.widgets.shown import panes, text, whole
from widgets import Exercise, PlayerAid, Rulebook, Table


@pytest.fixture(autouse=True)
def auction():
    with registered():
        yield


@pytest.mark.medium
def test_it_is_played_to_its_end_on_a_plain_board():
    table = Table(games.new("auction", 2, seed=1), bots={1: "greedy"}, pace=0)
    assert list(table.chart_figures) == ["scores"]
    while not table.game.over:
        table.act("move", whole(table).values("data-move")[-1])
        table.wait()
    assert whole(table).values("data-total") == ["0", "1"]
    assert table.chart_data["sources"]["total"] == table.game.scores()


def test_a_seat_is_shown_nothing_of_anothers_secret():
    shown = []
    for bid in (1, 2):
        game = games.new("auction", 2, seed=1)
        game.play("roll", "bid 0")
        game.undo()
        game.play(f"bid {bid}")
        shown.append((panes(table := Table(game, seat=1)), table.picture()))
    assert shown[0] == shown[1]
    assert "The bid is 2." in text(Table(game, seat=0).pane_log)


def test_it_has_exercises_and_reference_pages():
    exercise = Exercise(games.new("auction", 2, seed=1), goal="Get a coin.", check="me.coins > 2")
    exercise.act("move", "roll")
    assert exercise.verdict.solved
    assert "There are 12 turns." in text(Rulebook("auction").pane_body)
    assert "Auction at a glance" in PlayerAid("auction").html()
