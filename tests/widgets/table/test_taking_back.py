"""Taking back a move that showed luck or something hidden is allowed, and the table says that it happened."""

import pytest

import games
from games import bots
from games.core.record_queries import seen_ahead, taken_back
from tests.games.auction import registered
from tests.widgets.shown import text
from widgets import Table

WARNING = "had shown luck or something hidden"
NOTE = "moves were taken back after they had shown luck or something hidden"


def sheet(table):
    table.act("dialog", "scores")
    return text(table.pane_dialog)


def play(table, *moves):
    for move in moves:
        table.act("move", move)


def exploring():
    table = Table(games.new("navegador", 2, 1, position={"final_turns": 1}))
    play(table, "go sailing", "explore guine portugal portugal")
    return table


def test_undo_after_a_revealed_stack_says_so_and_so_does_the_sheet_after_saving_and_reopening():
    table = exploring()
    table.act("undo")
    assert WARNING in text(table.pane_notice)
    play(table, "done")
    assert table.game.over and f"In round 1, {NOTE}." in sheet(table)
    table.act("save", name="ours")
    other = Table(games.new("navegador", 2))
    other.act("open", "ours")
    assert f"In round 1, {NOTE}." in sheet(other)


def test_going_back_by_the_slider_is_told_with_the_next_move():
    table = exploring()
    table.act("seek", 0)
    assert table.pane_notice == ""
    play(table, "go ships")
    assert "You had seen luck or something hidden" in text(table.pane_notice) and NOTE in sheet(table)


def test_nothing_is_said_where_nothing_was_seen_or_the_same_move_is_made_again():
    table = exploring()
    table.act("undo")
    play(table, "explore guine portugal portugal", "done")
    assert NOTE not in sheet(table)

    table = Table(games.new("navegador", 2, 1))
    play(table, "go ships", "launch 1")
    table.act("undo")
    assert table.pane_notice == ""
    play(table, "launch 2")
    assert NOTE not in sheet(table)


def test_a_look_on_another_branch_counts_only_for_moves_that_come_after_it():
    game = games.new("navegador", 2, 1)
    game.play("go ships", "done")
    own = game.node
    game.goto(0)
    game.play("go sailing", "explore guine portugal portugal")
    game.goto(own)
    assert taken_back(game) == []
    game.play("go workers")
    assert taken_back(game) == [1]


def test_a_shots_answer_counts_and_hiding_a_ship_does_not():
    table = Table(games.new("sea_battle", seed=1), bots={1: "random"}, pace=0)
    play(table, "place patrol A1 across")
    table.act("undo")
    assert table.pane_notice == ""
    bots.play_out(table.game, "random", turns=1)
    table.wait()
    play(table, "fire A1")
    table.wait()
    table.act("undo")
    assert WARNING in text(table.pane_notice)
    play(table, "fire B2")
    table.wait()
    assert f"In round 1, {NOTE}." in sheet(table)


@pytest.mark.parametrize(
    ("moves", "seen"), [(["roll"], True), (["roll", "bid 1"], False), (["roll", "bid 1", "guess 0"], True)]
)
def test_dice_and_secrets_count_in_a_game_of_ones_own(moves, seen):
    with registered():
        game = games.new("auction", 2, seed=1)
        game.play(*moves)
        game.undo()
        assert seen_ahead(game) == seen


@pytest.mark.parametrize("name", ["ships", "resource_hog"])
def test_a_move_counts_when_it_draws_a_card_or_a_token_and_not_when_it_draws_nothing(name):
    game, bot, draws = games.new(name, 2, seed=1), bots.new("greedy", seed=1), []
    while not any(draws) or len(draws) < 20:
        game.play(bot.choose(game))
        draws.append(bool(game.step(game.node, secrets=True).outcomes))
        game.undo()
        assert seen_ahead(game) == draws[-1]
        game.redo()
