"""The Sea Battle board, and the screen between turns."""

import pytest

import games
from games import bots
from tests.games.auction import Auction, registered
from tests.games.sea_battle.positions import ANAS, RUIS, RUIS_SQUARES, battle, placed
from tests.widgets.shown import Page, panes, text, whole
from widgets import PlayerAid, Table
from widgets.boards.scene import Scene
from widgets.boards.sea_battle import SeaBattleBoard
from widgets.boards.sea_battle.known_sea import KnownSea
from widgets.markup import join

OTHER = {"battleship": "A1 down", "destroyer": "C3 across", "submarine": "F4 down", "patrol": "I8 across"}


def everything(table):
    return panes(table), table.frame, table.picture(), table.chart_data


def ships_at_sea(table):
    """Those on the quays are drawn smaller than a square of 44."""
    drawn = [
        use for use in Page(table.pane_board).elements if use["tag"] == "use" and "ghost" not in use.get("class", "")
    ]
    return [
        use["class"].split()[0] for use in drawn if "seat" in use.get("class", "") and "scale(1.1)" in use["transform"]
    ]


def labelled(table, label):
    return next(each for each in whole(table).elements if each.get("aria-label", "").startswith(label))


@pytest.mark.medium
def test_a_ship_is_taken_turned_and_placed_and_the_rest_at_random():
    table = Table(games.new("sea_battle", seed=1), bots={1: "greedy"}, paused=True)
    assert len([move for move in whole(table).values("data-move") if "," not in move]) == 70
    table.act("pick", labelled(table, "Take the patrol boat")["data-choice"])
    table.act("pick", labelled(table, "Turn the patrol boat")["data-choice"])
    assert "place patrol J1 down" in whole(table).values("data-why")
    table.act("move", labelled(table, "Place the patrol boat from I1 down")["data-move"])
    offers = set()
    for _ in range(2):
        offers.add(move := labelled(table, "Place the rest")["data-move"])
        table.act("move", move)
        assert (table.game.to_move, ships_at_sea(table)) == (1, ["seat0"] * 4)
        table.game.goto(1)
    assert len(offers) == 2


def test_no_random_fleet_can_be_had_twice(tmp_path):
    def offer(table):
        table.act("ready")
        return labelled(table, "Place the rest")["data-move"]

    first, twin = (Table(games.new("sea_battle", seed=1)) for _ in range(2))
    offers = [offer(first), offer(twin)]
    first.act("move", offers[0])
    reopened = Table(games.load(first.game.save(tmp_path / "game.json")))
    offers += [offer(first), offer(reopened)]
    reopened.act("undo")
    reopened.game.goto(0)
    offers.append(offer(reopened))
    assert len(set(offers)) == 5  # of more than 10,000,000,000 offers


def test_the_heat_map_writes_100_only_for_a_sure_hit():
    game = battle("D4")
    board = SeaBattleBoard(game)
    side = KnownSea.of(board.numbers, Scene(game, 0), 1)
    assert text(join(board.grid.heat({"A1": 0.998}, side))) == ">99"


def test_a_grid_is_one_tab_stop():
    page = Page(Table(battle("D4"), bots={1: "greedy"}).pane_board)
    assert (len(page.values("data-cell")), page.values("tabindex").count("0")) == (100, 1)
    assert (len(page.values("data-move")), page.values("data-why")) == (99, ["fire D4"])


def test_the_heat_map_shows_each_chance():
    table = Table(games.exercise("sea_battle/a-sure-hit").start(), bots={1: "greedy"}, parts="heat")
    assert table.pane_board.count(">100<") == table.pane_board.count("hottest") == 1
    assert table.pane_board.count(">50<") == 4


@pytest.mark.medium
def test_any_fleet_and_any_name_can_be_drawn():
    fleet = {"setup.grid": 20, "setup.fleet": {"carrier": 6, "raft": 1, "guiné": 5, "submarine": 2}}
    game = bots.play_out(
        games.new("sea_battle", ['<b>Guiné</b> & "co"', "海" * 60], house_rules=fleet), "random", turns=6
    )
    table = Table(game, seat=0)
    assert {href[1:] for href in whole(table).values("href")} <= set(Page(table.frame).values("id"))
    assert "<b>G" not in table.pane_board + Table(game).pane_screen
    table.act("dialog", "rulebook")
    assert "guine 5" in text(table.pane_dialog)
    assert "patrol boat" in PlayerAid("sea_battle").html()


@pytest.mark.medium
def test_behind_the_screen_the_page_is_the_same_whatever_the_fleets(monkeypatch):
    monkeypatch.setenv("TABLETOP_LAB_AUTOSAVE", "off")

    def pages(anas, ruis):
        table = Table(games.new("sea_battle", seed=1))
        for move in ("place patrol J1 across", None, placed(anas), placed(ruis), "fire J10", "fire J10"):
            table.act("ready")
            table.act("hint")
            table.wait()
            table.act("move", move) if move else table.act("undo")
            if table.pane_screen:
                yield everything(table)
        for do, value in [("undo", ""), ("seek", 6), ("seek", 0), ("dialog", "teach"), ("hint", ""), ("play_out", "")]:
            table.act(do, value)
            assert table.pane_screen and not ships_at_sea(table)
            yield everything(table)

    one, other = list(pages(ANAS, RUIS)), list(pages(OTHER, ANAS))
    assert len(one) == 10
    assert one == other


def test_each_player_sees_their_own_fleet_only_after_asking():
    table = Table(battle())
    table.act("move", "fire D4")
    assert (table.game.node, ships_at_sea(table)) == (0, [])
    minified, stale = table.picture(), table.stamp
    table.act("ready")
    assert (table.pane_screen, ships_at_sea(table), table.picture()) == ("", ["seat0"] * 4, minified)
    table.act("move", "fire D4")
    table._receive(None, {"do": "ready", "stamp": stale}, [])
    assert text(table.pane_screen).startswith("Ana fires at D4: a hit!Pass the device to Rui")
    table.act("ready")
    assert ships_at_sea(table) == ["seat1"] * 4
    table.act("undo")
    assert "I am Ana" in table.pane_screen


def test_no_control_shows_a_bots_fleet():
    def pages(ruis):
        game = games.new("sea_battle", seed=1)
        game.play(placed(ANAS), placed(ruis), "fire J10", "fire J10")
        table = Table(game, bots={1: "greedy"}, paused=True)
        for do, value in [("seek", 5), ("lend", ""), ("hint", ""), ("dialog", "teach"), ("play_out", ""), ("seek", 10)]:
            table.act(do, value)
            table.wait()
            assert not table.pane_screen
            yield everything(table)

    assert list(pages(RUIS)) == list(pages(OTHER))


def test_the_two_players_are_not_hinted_the_same_fleet():
    table, hinted = Table(games.new("sea_battle", seed=1)), []
    for fleet in (ANAS, RUIS):
        table.act("ready")
        table.act("hint")
        table.wait()
        hinted.append(text(table.pane_coach))
        table.act("move", placed(fleet))
    assert "picked at random" in hinted[0]
    assert hinted[0] != hinted[1]


@pytest.mark.medium
def test_the_end_shows_both_fleets_and_a_turn_is_tried_again_with_no_screen():
    table = Table(battle(*RUIS_SQUARES[:-1]))
    table.game.play("fire A1", "fire A1", "fire I7")
    assert (table.pane_screen, len(ships_at_sea(table))) == ("", 8)
    table.act("review", 0)
    table.wait()
    table.act("retry", 0)
    assert not table.pane_screen
    assert "fire I7" in whole(table).values("data-move")


@pytest.mark.parametrize("asks", [False, True])
def test_any_game_may_ask_for_the_screen(asks):
    with registered(type("Sealed", (Auction,), {"screen_between_turns": asks})):
        table = Table(games.new("auction", 3, seed=1), bots={2: "random"})
        table.act("ready")
        table.act("move", "roll")
        assert not table.pane_screen
        table.act("move", "bid 1")
        assert ("I am Rui" in table.pane_screen, "guess 1" in whole(table).values("data-move")) == (asks, not asks)
