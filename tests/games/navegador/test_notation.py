"""Moves as people type them, and in words."""

import pytest

import games
from tests.games.navegador.positions import ATLANTIC, ana, scene


def read(text, game=None):
    game = game or scene()
    return game.rules.parse(game.state, text)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("  GO   Sailing\n", "go sailing"),
        ("go Market 2", "go market2"),
        ("found Rio de Janeiro", "found rio"),
        ("found Guiné", "found guine"),
        ("found Guine\u0301", "found guine"),
        ("scrap MOÇAMBIQUE", "scrap mocambique"),
        ("sail Rio de Janeiro Cabo da Boa Esperanca", "sail rio cabo"),
        ("sell spices 2", "sell spice 2"),
        ("sell\u00a0gold 02", "sell gold 2"),
        ("privilege colony", "privilege colonies"),
        ("privilege factory", "privilege factories"),
        ("privilege church", "privilege churches"),
        ("build gold factory", "build gold"),
        ("build spices", "build spice"),
        ("explore Angola Rio de Janeiro Guiné", "explore angola guine rio"),
    ],
)
def test_other_spellings(typed, canonical):
    assert read(typed) == [canonical]


@pytest.mark.parametrize(
    ("on", "market"),
    [(None, "market1"), ("workers", "market1"), ("market1", "market2"), ("ships", "market2"), ("market2", "market1")],
)
def test_go_market_is_the_next_one_clockwise(on, market):
    assert read("go market", scene(ana={"rondel": on})) == [f"go {market}"]


def test_sail_with_a_number_is_that_many_moves_or_none():
    game = scene("go sailing", explored=ATLANTIC)
    for too_many in (3, 10**30):
        with pytest.raises(games.IllegalMove, match="no ship in Portugal"):
            game.play(f"sail portugal guine {too_many}")
    assert ana(game)["ships"] == {"portugal": 2}
    game.play("sail portugal guine 2")
    assert [step.move for step in game.history()] == ["go sailing", "sail portugal guine", "sail portugal guine"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("found gao", "No region 'gao'. Did you mean 'goa'?"),
        ("recrut 2", "No move 'recrut'. Did you mean 'recruit'?"),
        ("sailing", "No move 'sailing'. Did you mean 'go sailing'?"),
        ("sell tea 1", "No good 'tea'. Choose from: sugar, gold, spice."),
        ("sell gold", "'sell gold' lacks a number. Write it like 'sell gold 2'."),
        ("done now", "'done now' has too many words. Write it like 'done'."),
        ("recruit 0", "'recruit' needs a whole number of 1 or more, not '0'. To do nothing, play 'done'."),
        ("launch -1", "'launch' needs a whole number of 1 or more, not '-1'."),
        ("launch 1.5", "'launch' needs a whole number of 1 or more, not '1.5'."),
        (3, "A move is text or one of game.moves(), not 3."),
        (["done"], "A move is text or one of game.moves(), not ['done']. To play a list of moves, write play(*moves)."),
    ],
)
def test_unreadable_moves(typed, message):
    game = scene()
    for use in (game.play, game.why_not, game.preview, game.describe):
        with pytest.raises(games.UnreadableMove) as error:
            use(typed)
        assert str(error.value) == message


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("go colony", "Go to Colony"),
        ("recruit 1", "Recruit 1 worker"),
        ("launch 2", "Launch 2 ships"),
        ("sail guine rio", "Sail from Guiné to Rio de Janeiro"),
        ("explore nagasaki macau macau malaca", "Explore Nagasaki with 1 from Malaca and 2 from Macau"),
        ("build spice", "Build a spice factory"),
        ("process gold 2", "Process 2 gold"),
        ("done", "End the turn"),
    ],
)
def test_moves_in_words(move, words):
    assert scene().describe(move) == words


def test_done_does_not_end_the_turn_after_the_card():
    assert scene("navegador", round=2, card={"holder": 0}).describe("done") == "Done sailing"
