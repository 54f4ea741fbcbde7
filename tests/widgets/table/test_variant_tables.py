"""Every game's table under variants that add moves, remember and score."""

from random import Random

import pytest

import games
from games import bots, lab
from tests.games.core.test_variant_powers import ALL_GAMES, Diary, Overdraft
from tests.widgets.shown import Page, text
from widgets import PositionEditor, Table
from widgets.boards.board import board_for
from widgets.charts.data import chart_data
from widgets.charts.figures import charts_of


@pytest.mark.medium
def test_a_new_move_has_a_true_button_until_it_is_barred():
    table = Table(games.new("navegador", seed=1, variants=[Overdraft]))
    assert "Borrow+200 Cruzados, −2 points" in text(table.pane_choices)
    table.act("move", "borrow")
    assert "borrow" not in Page(table.pane_choices).values("data-move")
    assert text(table.pane_players).count("Overdraft: borrowed") == 1
    assert "Ana gains 200 Cruzados." in text(table.pane_log)
    table.act("dialog", "scores")
    assert "Overdraft-30" in text(table.pane_dialog).replace("−", "-")
    table.act("step", "back")
    assert "Overdraft" not in text(table.pane_players)


@pytest.mark.medium
def test_a_field_that_costs_points_is_not_called_free():
    table = Table(games.new("navegador", seed=1, variants=[{"on": "go workers", "pay": 2, "in": "points"}]))
    assert "SailingfreeWorkers−2 points" in text(table.pane_choices)


@pytest.mark.slow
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


class Cheers(games.Variant):
    """Each cheer is worth 5 points."""

    new_moves = tuple(f"cheer {number}" for number in range(200))

    def after_move(self, state, played):
        if played.move == "cheer 0":
            played.give("points", 5)


HEAD_START = {"when": "start", "gain": 20, "in": "points", "seat": 1}


@pytest.mark.parametrize("name", ["navegador", "ships", "resource_hog"])
def test_the_chart_of_sources_agrees_with_the_score_sheet_and_repeats_no_colour(name):
    game = games.new(name, 2, seed=1, variants=[Cheers, HEAD_START])
    seat = game.to_move
    (chart,) = (it for it in charts_of(game, board_for(game).colours, False) if it.name == "sources")
    game.play("cheer 0")
    columns = chart_data(game)["sources"]
    bars = {label: columns[f"source{n}"] for n, (label, _) in enumerate(chart.series)}
    assert (bars["cheers"][seat], bars["extra rules"]) == (5, [0, 20])
    assert len({colour for _, colour in chart.series}) == len(chart.series)


@pytest.mark.medium
def test_a_new_game_names_the_extra_rules_and_can_leave_them_out():
    table = Table(games.new("navegador", 2, variants=[Overdraft, HEAD_START]))
    table.act("dialog", "new")
    assert "at the start, gain 20 points." in text(table.pane_dialog)
    assert "unvaried" in Page(table.pane_dialog).values("name")
    seats = {"name0": "Ana", "kind0": "person", "name1": "Rui", "kind1": "person"}
    table.act("new", **seats)
    assert len(table.game.variants) == 2
    table.act("new", **seats, unvaried="on")
    assert table.game.variants == []
    table.act("dialog", "new")
    assert "extra rules" not in text(table.pane_dialog)


@pytest.mark.medium
def test_sea_battle_does_not_say_that_the_hits_win_where_extra_points_do():
    fleets = [{"fleet": {"patrol": "A1 across"}}] * 2
    one_boat = {f"setup.fleet.{ship}": 0 for ship in ("battleship", "destroyer", "submarine")}
    game = games.new("sea_battle", house_rules=one_boat, position={"players": fleets}, variants=[HEAD_START])
    game.play("A1", "J1", "A2")
    table = Table(game)
    table.act("dialog", "scores")
    assert "Rui wins with 20 points." in text(table.pane_dialog)
    assert "The game ends at 2 hits, and the higher total wins." in text(table.pane_dialog)


def test_placing_a_fleet_at_random_makes_no_move_of_a_variant():
    table = Table(games.new("sea_battle", variants=[Cheers]), seat=0, panes=["prompt", "board"])
    (scatter,) = (move for move in Page(table.pane_board).values("data-move") if "," in move)
    assert [move.split()[0] for move in scatter.split(", ")] == ["place"] * 4


@pytest.mark.medium
def test_the_score_track_of_ships_says_what_extra_rules_add():
    table = Table(games.new("ships", 2, seed=1, variants=[HEAD_START | {"seat": 0}]))
    tip = "5 VP on the score track\nYour points add the current area and your gold, and +20 from extra rules."
    assert tip in Page(table.pane_board).values("data-tip")


@pytest.mark.medium
def test_pointing_at_a_job_in_resource_hog_shows_its_tax():
    start, tax = {"step": "peasants", "to_move": 0}, {"on": "work fish", "pay": 3}
    table = Table(games.new("resource_hog", 2, seed=1, position=start, variants=[tax]))
    taxed = {tip.split("\n")[0] for tip in Page(table.pane_board).values("data-tip") if "Ana pays 3 gold." in tip}
    assert taxed == {"Fish in East Sea", "Fish in West Sea"}
