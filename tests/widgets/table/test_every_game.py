"""What holds for the table of every game, all through a game."""

import csv
from base64 import b64decode
from random import Random
from xml.etree import ElementTree

import pytest

import games
from games import bots, lab
from games.lab.spreadsheet import to_csv
from tests.widgets.shown import Page, panes, text
from widgets import Table

NAMES = ['<b>Guiné</b> & "co"', "=1+1 $x$"]


def by_keyboard(table):
    """The moves and choices on offer that Tab reaches, or the arrow keys in a grid."""
    elements = Page(table.pane_board, table.pane_choices, table.pane_actions).elements
    reached = [it for it in elements if it["tag"] == "button" or it.get("tabindex") == "0" or "data-cell" in it]
    return [{it[kind] for it in reached if kind in it} for kind in ("data-move", "data-choice")]


def reachable(table, tried):
    moves, choices = by_keyboard(table)
    for choice in sorted(choices - tried):
        tried.add(choice)
        before = table.view.picked
        table.act("pick", choice)
        moves |= reachable(table, tried)
        table.view.picked = before
    return moves


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_every_legal_move_can_be_reached_by_keyboard_and_is_announced(name):
    game, rng, greedy, looked_at = games.new(name, seed=4), Random(4), bots.new("greedy", seed=4), set()
    while not game.over:
        # Each combination of kinds of move, once.
        if (verbs := frozenset(move.verb for move in game.moves())) not in looked_at:
            looked_at.add(verbs)
            table = Table(game, seat=game.to_move, panes=["prompt", "board", "choices"])
            assert set(game.moves()) - reachable(table, set()) == set()
            assert bool(table.pane_spoken) == game.can_undo
            table.close()
        game.play(rng.choice(game.moves()) if rng.random() < 0.2 else greedy.choose(game))
    assert len(looked_at) > 1


@pytest.mark.medium
@pytest.mark.parametrize("name", games.names())
def test_names_and_comments_stay_text(name):
    game = bots.play_out(games.new(name, NAMES, seed=1), turns=6)
    game.comment("<i>so</i> &amp; {on}")
    table = Table(game, seat=0)
    for dialog in ("scores", "new", "open", "teach"):
        table.act("dialog", dialog)
        markup = table.frame + "".join(panes(table).values())
        assert NAMES[0] in text(markup) and "<b>Guiné" not in markup and "<i>so" not in markup
    assert "<i>so</i> &amp; {on}" in text(table.pane_lead)
    assert table.chart_data["sources"]["player"] == NAMES
    [picture] = Page(table.picture()).values("src")
    tags = {
        element.tag.rpartition("}")[2] for element in ElementTree.fromstring(b64decode(picture.split(",")[1])).iter()
    }
    assert "svg" in tags and "b" not in tags
    rows = csv.DictReader(to_csv(lab.ledger(game)).splitlines())
    assert {row["player"] for row in rows} == {NAMES[0], "'" + NAMES[1]}
