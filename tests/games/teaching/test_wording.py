"""What a learner is told after leaving the author's path."""

import json
from itertools import pairwise

import pytest

import games
from games.core.notebooks import NOTEBOOKS

ENDED = "Your turn is over, and the goal isn't met. "


@pytest.mark.parametrize(
    ("name", "moves", "missing"),
    [
        ("ships/second-career", "navigation with cube, end", "Cities: you have 0, and need 1."),
        ("ships/domino", "end", "Cities: you have 0, and need 3."),
        ("ships/one-more-bale", "end", "Goods (cloth): you have 0, and need 2."),
        ("ships/all-home", "navigation with cube, end", "Cubes in stock: you have 1, and need 9."),
        ("ships/side-by-side", "end", "VP from areas: you have 0, and need at least 18."),
        ("navegador/cheap-hands", "recruit 5", "Workers: you have 8, and need exactly 6."),
        (
            "navegador/bargain-factories",
            "build spice, done",
            "Factories besides the orange one: you have 1, and need 2.",
        ),
        (
            "resource_hog/cream",
            "sell cheese, amount 1, buy fuel, amount 1, done",
            "Gold: you have 3, and need at least 24.",
        ),
    ],
)
def test_a_failed_try_is_told_only_what_the_goal_asks_for(name, moves, missing):
    exercise = games.exercise(name)
    game = exercise.start()
    game.play(*moves.split(", "))
    assert exercise.check(game).feedback == ENDED + missing


@pytest.mark.parametrize(
    ("stone", "nearer", "farther"),
    [("colony", "market2", "market1"), ("market2", "market1", "market2"), ("buildings", "market1", "market2")],
)
def test_the_two_markets_are_told_apart(stone, nearer, farther):
    game = games.new("navegador", 2, position={"round": 2, "players": [{"rondel": stone, "ships": {"portugal": 7}}]})
    assert game.describe(f"go {nearer}") == "Go to the nearer Market ahead"
    assert game.describe(f"go {farther}") == "Go to the farther Market ahead"
    assert game.describe("go ships") == "Go to Ships"


@pytest.mark.medium
@pytest.mark.parametrize("notebook", ["navegador/11-a-whole-game.ipynb", "ships/12-a-whole-game.ipynb"])
@pytest.mark.parametrize("turn", [1, 2, 30])
def test_a_commented_game_can_be_taken_over_at_the_turn_typed(notebook, turn):
    cells = json.loads((NOTEBOOKS / notebook).read_bytes())["cells"]
    [source] = [cell["source"] for cell in cells if cell["source"][0].startswith("turn = ")]
    game = games.tour(notebook.split("/")[0] + "/commented-game").commented()
    game.goto(game.line()[-1])
    names = {"game": game, "turn": turn}
    exec("".join(source[1:-1]), names)
    assert names["second_chance"].turn == turn


@pytest.mark.parametrize(("square", "answer"), [("B3", "miss"), ("C4", "hit"), ("D4", "hit"), ("E4", "hit")])
def test_a_shot_that_was_not_sure_is_told_what_it_did(square, answer):
    exercise = games.exercise("sea_battle/a-sure-hit")
    game = exercise.start()
    game.play(f"fire {square}")
    assert game.view(0)["players"][0]["answers"][-1] == answer
    assert exercise.check(game).feedback.startswith(f"That {answer}")


def moves_before(tour, words):
    """The moves that were played between the remark with these words and the remark before it."""
    tour = games.tour(tour)
    [(before, stop)] = [pair for pair in pairwise(tour.stops) if words in " ".join(pair[1].say.split())]
    return tour.moves[before.after : stop.after]


def test_the_remarks_on_ships_count_actions_and_not_ships():
    # In each of these turns, one ship moves twice.
    anas = moves_before("ships/commented-game", "Ana puts three pieces on the map, takes both")
    assert sum(move.startswith(("trade", "city")) for move in anas[anas.index("end") :]) == 3
    ruis = moves_before("ships/commented-game", "He upgrades five times")
    assert sum(move.startswith("upgrade") for move in ruis) == 5


def test_the_hog_buys_salt_in_the_year_that_the_remark_names():
    assert "buy salt" not in moves_before("resource_hog/commented-game", "Year 3 is over. Rui bought salt last year")
    assert "buy salt" in moves_before("resource_hog/commented-game", "Year 2 is over.")


@pytest.mark.parametrize(
    ("name", "line", "said"),
    [
        ("disguise", "place patrol A1 across", "The two don't make one straight line of five."),
        ("follow-the-line", "fire G2", "You hit, but by luck."),
        ("follow-the-line", "fire A1", "You missed, and another square was likelier."),
        ("a-sure-hit", "fire A4", "That missed, so it was not the sure square."),
        ("the-odd-hit", "fire A1, fire F6, fire F3", "Those two shots sank nothing."),
    ],
)
def test_any_wrong_square_in_sea_battle_is_told_what_it_did(name, line, said):
    exercise = games.exercise(f"sea_battle/{name}")
    game = exercise.start()
    game.play(*line.split(", "))
    assert exercise.check(game).feedback.startswith(said)
