"""The end of the game, and its score."""

import games
from tests.games.navegador.positions import SOLD_OUT, TO_MACAU, ledger, refusal, scene

PASS = ("go workers", "done")
LAST_FACTORY = SOLD_OUT | {"gold": 1}
NAGASAKI = "explore nagasaki macau macau macau"


def sheet(game):
    return {line.source: (line.sum, line.points) for line in game.score_sheet()[0]}


def test_empty_rows_end_nothing_while_one_building_is_left():
    game = scene("go buildings", "build gold", "done", buildings=SOLD_OUT | {"gold": 1, "church": 1})
    assert game.position()["final_turns"] is None


def test_the_last_building_triggers_the_end_once_the_turn_is_over():
    game = scene("go buildings", "build gold", buildings=LAST_FACTORY)
    assert game.position()["final_turns"] is None
    game.play("done")
    assert ledger(game)[-1] == (
        "end.trigger",
        "The last building is sold. Everyone has one more turn, and Ana goes last.",
    )
    for to_move, left in [(1, 3), (2, 2), (0, 1)]:
        assert (game.to_move, game.position()["final_turns"], game.winners()) == (to_move, left, [])
        game.play(*PASS)
    assert (game.over, game.to_move, game.moves(), game.turn) == (True, None, [], 4)
    assert refusal(game, "done") == ("end.final_round", "The game is over: everyone has had their final turn.")


def test_nagasaki_by_the_card_leaves_the_rondel_action_and_then_a_whole_round():
    game = scene(round=9, card={"holder": 0}, explored=TO_MACAU, ana={"ships": {"macau": 3}})
    game.play("navegador", NAGASAKI, "done")
    assert (game.to_move, game.position()["final_turns"]) == (0, None)
    game.play(*PASS)
    assert ledger(game)[-1] == ("end.trigger", "Nagasaki is explored. Everyone has one more turn, and Ana goes last.")
    assert (game.to_move, game.position()["final_turns"]) == (1, 3)


def test_a_second_trigger_changes_neither_the_turns_left_nor_how_the_game_ended():
    game = scene(buildings=LAST_FACTORY, explored=TO_MACAU, players=[{}, {"ships": {"macau": 3}}])
    game.play("go buildings", "build gold", "done", "go sailing", NAGASAKI, "done")
    assert game.position()["final_turns"] == 2
    game.play(*PASS, *PASS)
    reopened = games.new("navegador", position=game.position())
    assert reopened.over
    assert reopened.rules.ending(reopened.state) == "buildings"


def test_the_round_stays_when_the_last_seat_ends_the_game():
    assert scene(*PASS, round=30, to_move=2, final_turns=1).position()["round"] == 30


def test_the_winner_is_announced():
    game = scene(*PASS, final_turns=1, players=[{}, {"workers": 5}])
    assert ledger(game)[-1] == ("end.final_round", "The game is over. Rui wins with 18 points.")


def test_a_tie_goes_to_whoever_the_card_would_reach_first_going_right():
    game = scene(*PASS, seats=4, final_turns=1, card={"holder": 0}, players=[{}, {"workers": 4}, {"workers": 4}])
    assert game.winners() == [2]
    assert ledger(game)[-1] == ("score.tie", "It is a tie, and Inês would get the Navegador card first.")


def test_only_a_full_200_cruzados_score():
    assert [sheet(scene(ana={"cash": cash}))["cash"][1] for cash in (199, 200, 399, 400)] == [0, 1, 1, 2]


def test_the_sheet_shows_its_sums_with_the_kings_privilege_where_it_is_worth_most():
    player = {"cash": 450, "colonies": {"gold": 5}, "explorers": 1, "churches": 2, "privileges": {"churches": 1}}
    game = scene(ana=player)
    assert sheet(game) == {
        "workers": ("3 × 1", 3),
        "ships": ("2 × 1", 2),
        "cash": ("450 ÷ 200", 2),
        "colonies": ("5 × (1 + 1♛)", 10),
        "factories": ("1 × 2", 2),
        "explorers": ("1 × 4", 4),
        "shipyards": ("1 × 3", 3),
        "churches": ("2 × (3 + 2)", 10),
    }
    assert game.scores()[0] == 36


def test_the_kings_privilege_goes_elsewhere_when_the_best_column_is_full():
    points = sheet(scene(ana={"churches": 5, "explorers": 3, "privileges": {"churches": 3}}))
    assert (points["churches"][1], points["explorers"][1]) == (45, 15)


def test_the_kings_privilege_is_lost_when_every_column_is_full():
    full = dict.fromkeys(["colonies", "factories", "explorers", "shipyards", "churches"], 3)
    assert scene(ana={"privileges": full}).scores()[0] == 3 + 2 + 1 + 5 + 9 + 9
