import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import games
from games import bots
from tests.widgets.shown import Page, panes, text, whole
from widgets import Table
from widgets.boards.navegador import NavegadorBoard, map_layout


def offered(table):
    """Every move that one click plays, or one after narrowing the choice."""
    page = whole(table)
    moves = set(page.values("data-move"))
    for choice in set(page.values("data-choice")):
        table.act("pick", choice)
        moves |= set(whole(table).values("data-move"))
        table.act("pick", choice)
    return moves


@pytest.mark.slow
@pytest.mark.parametrize(("players", "house_rules"), [(2, {"sailing.after_exploring": False}), (5, {})])
def test_exactly_the_legal_moves_are_offered_and_all_else_is_refused(players, house_rules):
    game = games.new("navegador", players, seed=2, house_rules=house_rules)
    table, bot = Table(game, panes=["board", "choices"]), bots.new("greedy", seed=1)
    while not game.over:
        if game.turn % 3 == 0:
            assert offered(table) == set(game.moves())
            assert all(game.why_not(move) for move in Page(table.pane_board).values("data-why"))
        game.play(bot.choose(game))
    assert not offered(table)


def test_choices_show_their_cost_and_gain_before_the_click():
    position = {"round": 2, "market": {"gold": 6}, "players": [{"rondel": "sailing", "colonies": {"gold": 3}}]}
    table = Table(games.new("navegador", 3, seed=1, position=position))
    assert "Colonyfree" in text(table.pane_choices)
    assert "Ships−2 ships" in text(table.pane_choices)
    table.act("move", "go market1")
    assert "Sell gold1+502+1003+150" in text(table.pane_choices)
    assert "+150" in text(table.pane_board)


def test_exploring_shows_the_range_of_what_it_may_pay():
    table = Table(games.new("navegador", 3, seed=1))
    table.act("move", "go sailing")
    assert "+50 to +130" in text(table.pane_choices)  # the cheapest of 3 from 50, 60 ... 150


def test_nothing_shown_depends_on_face_down_tokens():
    tables = [Table(games.new("navegador", 3, seed=seed)) for seed in (1, 2)]
    assert tables[0].game.position()["stacks"] != tables[1].game.position()["stacks"]
    for table in tables:
        table.act("move", "go sailing")
    assert panes(tables[0]) == panes(tables[1])
    assert tables[0].picture() == tables[1].picture()


def test_the_chart_has_an_edge_for_each_border_and_no_other():
    edition = games.edition("navegador")
    borders = {f"{earlier} {region}" for region, data in edition["regions"].items() for earlier in data["borders"]}
    assert set(map_layout.outlines()["borders"]) == borders


def test_changed_borders_are_drawn_as_changed():
    game = games.new("navegador", 3, house_rules={"regions.rio.borders": ["guine"]})
    drawn = Page(Table(game).pane_board).values("class")
    assert (drawn.count("border closed"), drawn.count("border route")) == (1, 1)


def test_a_game_draws_itself_as_a_well_formed_picture():
    name = '<i>"x" & data-why="y"</i>'
    page = Page(games.new("navegador", ["Ana", name], seed=1)._repr_html_())
    svg = ElementTree.fromstring(b64decode(page.values("src")[0].partition(",")[2]))
    words = [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert {"Nagasaki", "Sailing", name[:10] + "…"} <= set(words)
    defined = {element.get("id") for element in svg.iter()}
    assert {element.get("href")[1:] for element in svg.iter() if element.get("href")} <= defined


@pytest.mark.parametrize("part", NavegadorBoard.parts)
def test_a_part_is_shown_alone(part):
    table = Table(games.new("navegador", 3, seed=1), parts=[part])
    shown = text(table.frame.partition("</style>")[2] + table.pane_board)
    assert ("Nagasaki" in shown) == (part in ("sea", "atlantic", "indies"))
    assert ("selling" in shown) == (part == "market")


def test_a_lesson_points_at_things():
    table = Table(games.new("navegador", 3, seed=1), parts=["rondel", "market"], point="market.gold")
    assert Page(table.pane_board).values("class").count("pointer") == 1
    table.point("rondel.ships", "market.sugar")
    assert Page(table.pane_board).values("class").count("pointer") == 2
    with pytest.raises(games.GameError, match=re.escape("Did you mean 'rondel.ships'?")):
        table.point("rondel.ship")
