"""The review of a game. benchmarks/advice.py plants a hundred blunders."""

import pytest

import games
from games import bots, lab
from tests.games.navegador.positions import scene


def wasted_last_turn():
    """A privilege for churches was worth 12 points, and Ana passed."""
    return scene("go ships", "done", final_turns=1, ana={"rondel": "colony", "cash": 0, "churches": 6})


def test_the_cost_of_a_turn_that_can_be_counted():
    (mistake,) = lab.review(wasted_last_turn(), "ANA").mistakes
    assert (mistake.played, mistake.better) == (("go ships", "done"), ("go privilege", "privilege churches"))
    assert mistake.cost.mean == pytest.approx(12)


@pytest.mark.parametrize(
    ("moves", "solved", "feedback"),
    [
        (["go privilege"], False, "Not there yet."),
        (["go privilege", "privilege churches"], True, "That is better."),
        (["go ships", "done"], False, "That looks about as good as the turn that was played. One is about 12 points"),
        (["go buildings", "scrap portugal", "done"], False, "That looks about 1 point worse than"),
    ],
)
def test_each_mistake_is_an_exercise(moves, solved, feedback):
    (exercise,) = lab.review(wasted_last_turn()).exercises
    game = exercise.start()
    game.play(*moves)
    assert (exercise.check(game).solved, exercise.check(game).feedback[: len(feedback)]) == (solved, feedback)


@pytest.mark.slow
def test_a_blunder_planted_in_a_branch_of_a_whole_game_comes_first():
    game = games.new("navegador", 2, seed=3)
    game.play("go workers", "done")
    game.goto(0)
    game.play("go ships", "launch 2", "go sailing", "done")
    game.play("go colony", *["scrap portugal"] * 3, "done")
    before = bots.play_out(game).revision
    found = lab.review(game, 0)
    assert (found.mistakes[0].turn, len(found.mistakes) <= 3, game.revision) == (3, True, before)
    game.goto(found.mistakes[0].node)
    assert (game.turn, game.history()[-1].move) == (3, "done")
    assert list(found.table.cost) == sorted(found.table.cost, reverse=True)


def test_it_reviews_any_game_and_finds_nothing_in_the_best_play():
    game = games.new("race", seed=1, house_rules={"step.points": 20, "game.rounds": 1})
    game.play("roll", "step")
    assert lab.review(game, 0).mistakes[0].cost.mean == pytest.approx(20 - 3.5, abs=2)  # 24 games, with an error of 0.5
    assert lab.review(game, 1).text.startswith("No turn of Rui's")


@pytest.mark.parametrize(("seat", "message"), [("Anna", "Did you mean"), (3, "from -3 to 2"), (1, "no whole turn")])
def test_a_seat_that_cant_be_reviewed(seat, message):
    with pytest.raises(games.GameError, match=message):
        lab.review(wasted_last_turn(), seat)


def test_chances_turn_by_turn():
    table = lab.chances(wasted_last_turn())
    assert table.query("turn == 1").values.tolist() == [[1, 0, "Ana", 1.0], [1, 1, "Rui", 0], [1, 2, "Inês", 0]]
    assert list(table.turn) == [0, 0, 0, 1, 1, 1]
